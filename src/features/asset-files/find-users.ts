import {
  decodeText,
  hasReference,
  isAssetReference,
  isInlineReference,
  isList,
  isObject,
  type JsonObject,
  nodeTable,
  parseJsonText,
  resourceTable,
  settingsTable,
  splitResourceId,
} from "../../document/index.ts";
import type { Editor, SceneTab } from "../../editor/index.ts";
import {
  fileNameOf,
  hasSuffix,
  MANIFEST_FILE,
  ownerOfSidecar,
  type Project,
  spellingIn,
} from "../../project/index.ts";
import { modelsNeeding } from "./side-files.ts";

export interface AssetUser {
  /** The file that refers to the asset. For a scene that was never saved, its title. */
  readonly path: string;
  /** For a scene, the nodes in it that do. */
  readonly nodes: readonly { readonly id: string; readonly name: string }[];
}

type Test = (reference: JsonObject) => boolean;

function nodesUsing(nodes: Iterable<JsonObject>, test: Test): AssetUser["nodes"] {
  return [...nodes]
    .filter((node) => hasReference(node, test))
    .map(({ id, name }) => ({ id: String(id), name: String(name || id) }));
}

function openUser(tab: SceneTab, test: Test): AssetUser[] {
  const { document } = tab;
  const nodes = nodesUsing(document.all(nodeTable).values(), test);
  const others = [...document.all(resourceTable).values(), ...document.all(settingsTable).values()];
  return nodes.length > 0 || hasReference(others, test) ? [{ path: tab.path ?? tab.title, nodes }] : [];
}

async function closedUser(
  { files }: Project,
  path: string,
  words: readonly string[],
  test: Test,
): Promise<AssetUser[]> {
  let text = "";
  try {
    const file = await files.read(path);
    text = file ? decodeText(file.bytes, path) : "";
    if (!text.includes("\\u") && !words.some((word) => text.includes(word))) return [];
    const content = parseJsonText(text, path);
    const nodes = isObject(content) && isList(content.nodes) ? content.nodes.filter(isObject) : [];
    return hasReference(content, test) ? [{ path, nodes: nodesUsing(nodes, test) }] : [];
  } catch {
    // A file that is damaged just now, as by a merge, and that mentions the asset, most likely uses it.
    return text === "" ? [] : [{ path, nodes: [] }];
  }
}

/** The other files, and the open scenes as they are now, that use any of these files. */
export async function findUsers({ project, tabs }: Editor, paths: readonly string[]): Promise<AssetUser[]> {
  const own = new Set(paths);
  const ids = new Set(
    (await Promise.all(paths.map((path) => project.ids.idOf(path)))).filter((id) => id !== undefined),
  );
  const isOwn = (written = ""): boolean =>
    own.has(spellingIn(project.listing.value, written.replaceAll("\\", "/")));
  const test: Test = (reference) => {
    if (isInlineReference(reference)) return isOwn(splitResourceId(reference.res).path);
    return isAssetReference(reference) && (ids.has(reference.asset ?? "") || isOwn(reference.path));
  };
  const words = [
    ...ids,
    ...paths.map(fileNameOf).flatMap((name) => [name, name.normalize("NFC"), name.normalize("NFD")]),
  ];
  const users = tabs.all.value
    .filter(({ path }) => !own.has(path ?? ""))
    .flatMap((tab) => openUser(tab, test));
  for (const path of project.listing.value.keys()) {
    const couldUse = hasSuffix(path, ".json") && !ownerOfSidecar(path) && path !== MANIFEST_FILE;
    if (couldUse && !own.has(path) && !tabs.find(path))
      users.push(...(await closedUser(project, path, words, test)));
  }
  const models = new Set(
    [...(await modelsNeeding(project, paths)).values()].flat().filter((path) => !own.has(path)),
  );
  const { entry, scenes, include } = project.manifest;
  const listed = paths.some((path) => [entry, ...scenes, ...include].includes(path)) ? [MANIFEST_FILE] : [];
  return [...[...listed, ...models].map((path) => ({ path, nodes: [] })), ...users];
}
