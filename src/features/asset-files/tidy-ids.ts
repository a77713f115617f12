// What people do to files outside the editor: move one without its sidecar, or copy one with its id.
import type { Editor } from "../../editor/index.ts";
import { type Dispose, disposeAll, takingTurns } from "../../plugin/index.ts";
import {
  hasSuffix,
  holdsOwnId,
  type Moves,
  ownerOfSidecar,
  type Project,
  renumberCopies,
  SCENE_SUFFIX,
  SIDECAR_SUFFIX,
} from "../../project/index.ts";

async function reuniteSidecars(project: Project, moves: Moves): Promise<void> {
  const { ids, listing } = project;
  const found: [string, string][] = [];
  for (const sidecar of ids.strandedSidecars) {
    const file =
      moves.get(ownerOfSidecar(sidecar) as string) ?? (await ids.findLeaver(sidecar, { byName: false }));
    const to = file && file + SIDECAR_SUFFIX;
    if (to && !listing.value.has(to) && !found.some(([, other]) => other === to)) found.push([sidecar, to]);
  }
  if (found.length === 0) return;
  await project.rearrange("Moving sidecars", async () => {
    for (const [from, to] of found) await project.files.move(from, to);
  });
}

/** Looks at these files, or at all but the scenes, which are large and are looked at when they are placed. */
export async function tidyIds(
  { project, log }: Editor,
  arrivals?: ReadonlySet<string>,
  moves: Moves = new Map(),
): Promise<void> {
  await reuniteSidecars(project, moves);
  const paths = [...(arrivals ?? project.listing.value.keys())].filter(
    (path) => arrivals || !hasSuffix(path, SCENE_SUFFIX),
  );
  const holders = paths.flatMap(
    (path) => ownerOfSidecar(path) ?? (holdsOwnId(project.registry, path) ? path : []),
  );
  const ids = (await Promise.all(holders.map((path) => project.ids.idOf(path)))).filter(
    (id) => id !== undefined,
  );
  const counts = new Map<string, number>();
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
  const suspects = arrivals ? ids : ids.filter((id) => counts.get(id) !== 1);
  const isNew = (path: string): boolean =>
    arrivals?.has(path) === true || arrivals?.has(path + SIDECAR_SUFFIX) === true;
  for (const path of await renumberCopies(project, suspects, isNew))
    log.info(`${path} is a copy, and has an id of its own now.`);
}

export function tidyAsFilesArrive(editor: Editor): Dispose {
  const { project, log } = editor;
  let before = project.listing.value;
  let moves: Moves = new Map();
  const inTurn = takingTurns();
  const follow = (listing: typeof before): void => {
    const [moved, movedTo] = [moves, new Set(moves.values())];
    const arrivals = new Set([...listing.keys()].filter((path) => !before.has(path) && !movedTo.has(path)));
    [before, moves] = [listing, new Map()];
    if (arrivals.size + moved.size === 0) return;
    project.work
      .run("Checking ids", () => inTurn(() => tidyIds(editor, arrivals, moved)))
      .catch((error: unknown) => log.failure(error));
  };
  const note = (latest: Moves): void => {
    moves = latest;
  };
  return disposeAll(project.moved.subscribe(note), project.listing.subscribe(follow));
}
