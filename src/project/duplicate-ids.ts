import { decodeText } from "../document/index.ts";
import { holdsOwnId, newIdFor, ownerOfSidecar, readIdIn } from "./identity.ts";
import { withJsonKeys } from "./manifest.ts";
import { hasSuffix, SIDECAR_SUFFIX } from "./paths.ts";
import type { Project } from "./project.ts";

/** Of files that share an id, those that some other file names together with it. */
async function referredTo(
  { listing, files }: Project,
  id: string,
  paths: readonly string[],
): Promise<string[]> {
  const named = new Set<string>();
  for (const path of listing.value.keys()) {
    if (!hasSuffix(path, ".json") || ownerOfSidecar(path)) continue;
    const text = await files
      .read(path)
      .then((file) => (file ? decodeText(file.bytes, path) : ""))
      .catch(() => "");
    if (text.includes(JSON.stringify(id)))
      for (const one of paths) if (text.includes(JSON.stringify(one))) named.add(one);
  }
  return [...named];
}

async function giveNewId(project: Project, path: string, old: string): Promise<void> {
  if (project.listing.value.has(path + SIDECAR_SUFFIX)) {
    await project.ids.updateSidecar(path, (content) =>
      content.id === old ? { ...content, id: newIdFor(project.registry, path + SIDECAR_SUFFIX) } : content,
    );
  }
  if (!holdsOwnId(project.registry, path)) return;
  const id = newIdFor(project.registry, path);
  if ((await readIdIn(project.files, path)) === old)
    await project.rewrite(path, (text) => withJsonKeys(text, { id }), id);
}

/**
 * Gives new ids to the files that were copied with one of these ids, and gives their paths. The original is the
 * one that references name, or else the one that `isNew` denies, or else the oldest.
 */
export async function renumberCopies(
  project: Project,
  ids: Iterable<string>,
  isNew: (path: string) => boolean,
): Promise<string[]> {
  const renumbered: string[] = [];
  const ageOf = (path: string): number => project.listing.value.get(path)?.modified ?? 0;
  for (const [id, holders] of await project.ids.holdersOf(ids)) {
    if (holders.length < 2) continue;
    const [oldest] = holders.toSorted(
      (a, b) => Number(isNew(a)) - Number(isNew(b)) || ageOf(a) - ageOf(b) || a.length - b.length,
    );
    const named = await referredTo(project, id, holders);
    // Where references name several, each still finds its own by the path, and a new id would take that away.
    const keepers = [...named, ...(named.length === 0 || holders.some(isNew) ? [oldest] : [])];
    for (const path of holders.filter((one) => !keepers.includes(one))) {
      await giveNewId(project, path, id);
      renumbered.push(path);
    }
  }
  if (renumbered.length > 0) await project.refresh();
  return renumbered;
}
