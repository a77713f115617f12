import { UserError } from "../../plugin/index.ts";
import {
  fileNameOf,
  findImporter,
  folderOf,
  holdsOwnId,
  joinPath,
  kindSuffixOf,
  MANIFEST_FILE,
  normalisePath,
  ownerOfSidecar,
  type Project,
  SIDECAR_SUFFIX,
  sameBytes,
  usablePath,
} from "../../project/index.ts";
import { modelsNeeding, sideFilesOf } from "./side-files.ts";

export interface MovePlan {
  /** Each new path by the old one, sidecars included. */
  readonly moves: Map<string, string>;
  /** Side files that a moved model needs, and that others still need where they are. */
  readonly copies: [from: string, to: string][];
}

export function filesUnder({ listing }: Project, folder: string): string[] {
  return [...listing.value.keys()].filter((path) => path.startsWith(`${folder}/`));
}

/** `to` is a folder to go into if it ends in a slash, or if `from` is a file and `to` a folder that exists. */
export function destinationOf(project: Project, from: string, to: string): string {
  const isFile = project.listing.value.has(from);
  const into = /(^|[\\/])$/.test(to) || (isFile && filesUnder(project, normalisePath(to)).length > 0);
  return usablePath(into ? joinPath(normalisePath(to), fileNameOf(from)) : to);
}

function movesOf(project: Project, from: string, to: string): [string, string][] {
  const { listing, registry } = project;
  if (from === MANIFEST_FILE)
    throw new UserError(`${from} is what makes this folder a project, so it stays.`);
  if (ownerOfSidecar(from)) throw new UserError(`${from} goes wherever its file goes. Move that.`);
  if (!listing.value.has(from)) {
    const inside = filesUnder(project, from);
    if (inside.length === 0) throw new UserError(`${from} does not exist.`);
    if (to.startsWith(`${from}/`)) throw new UserError(`Can't move ${from} into itself.`);
    return inside.map((path) => [path, to + path.slice(from.length)]);
  }
  const suffix = kindSuffixOf(registry, from);
  if (isKnownKind(project, from) && kindSuffixOf(registry, to) !== suffix) {
    throw new UserError(`${fileNameOf(to)} must end in ${suffix}, which says what kind of file it is.`);
  }
  return [[from, to]];
}

function isKnownKind({ registry }: Project, path: string): boolean {
  return holdsOwnId(registry, path) || findImporter(registry, path) !== undefined;
}

/** A model names its side files by relative paths, and is not ours to rewrite, so they keep their places around it. */
async function bringSideFiles(project: Project, { moves, copies }: MovePlan): Promise<void> {
  const wanted: [from: string, to: string, model: string][] = [];
  for (const [from, to] of moves) {
    for (const [relative, side] of await sideFilesOf(project, from)) {
      const place = joinPath(folderOf(to), relative);
      if (place !== (moves.get(side) ?? side)) wanted.push([side, place, from]);
    }
  }
  const needing = await modelsNeeding(project, [...moves.keys(), ...wanted.map(([side]) => side)]);
  const stayer = (side: string): string | undefined =>
    needing.get(side)?.find((model) => folderOf(moves.get(model) ?? model) === folderOf(model));
  for (const [side, to] of moves) {
    const model = stayer(side);
    if (model)
      throw new UserError(
        `${model} needs ${fileNameOf(side)} under that name and in that place, so it can't become ${to}. Move the model, and it comes along.`,
      );
  }
  for (const [side, place, model] of wanted) {
    if (moves.get(side) === place || copies.some(([, to]) => to === place)) continue;
    if (project.listing.value.has(place)) await refuseUnlessSame(project, side, place, model);
    else if (stayer(side) || moves.has(side)) copies.push([side, place]);
    else moves.set(side, place);
  }
}

async function refuseUnlessSame(
  { files }: Project,
  side: string,
  place: string,
  model: string,
): Promise<void> {
  const [ours, theirs] = [await files.read(side), await files.read(place)];
  if (ours && theirs && sameBytes(ours.bytes, theirs.bytes)) return;
  throw new UserError(
    `${model} would need ${place}, and a different file has that name. Choose another folder.`,
  );
}

function refuseClashes({ listing }: Project, moves: ReadonlyMap<string, string>): void {
  // Many disks do not tell letter cases apart, and a project must check out on those too.
  const taken = new Map([...listing.value.keys()].map((path) => [path.toLowerCase(), path]));
  for (const [from, to] of moves) {
    const other = taken.get(to.toLowerCase());
    if (other !== undefined && other !== from)
      throw new UserError(`${other} already exists. Nothing was moved.`);
    taken.set(to.toLowerCase(), to);
  }
}

/** Works out every file that has to move. It changes nothing, and throws if the move would break something. */
export async function planMoves(
  project: Project,
  wishes: readonly (readonly [string, string])[],
): Promise<MovePlan> {
  const moves = new Map(
    wishes.filter(([from, to]) => from !== to).flatMap(([from, to]) => movesOf(project, from, to)),
  );
  const plan: MovePlan = { moves, copies: [] };
  await bringSideFiles(project, plan);
  for (const [from, to] of [...moves]) {
    if (project.listing.value.has(from + SIDECAR_SUFFIX))
      moves.set(from + SIDECAR_SUFFIX, to + SIDECAR_SUFFIX);
  }
  refuseClashes(project, moves);
  return plan;
}
