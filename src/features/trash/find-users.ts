import { decodeText } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { hasSuffix, MANIFEST_FILE, SIDECAR_SUFFIX } from "../../project/index.ts";

/** The project's JSON files, and its open scenes as they are now, that name any of these files by path or id. */
export async function findUsers({ project, tabs }: Editor, paths: readonly string[]): Promise<string[]> {
  const ids = await Promise.all(paths.map((path) => project.ids.idOf(path)));
  const names = [...paths, ...ids].flatMap((name) => (name === undefined ? [] : JSON.stringify(name)));
  const mentions = (text: string): boolean => names.some((name) => text.includes(name));
  const others = tabs.all.value.filter(({ path }) => path === undefined || !paths.includes(path));
  const users = others.filter((tab) => mentions(tab.text())).map((tab) => tab.path ?? tab.title);
  for (const path of project.listing.value.keys()) {
    const couldUse = hasSuffix(path, ".json") && !hasSuffix(path, SIDECAR_SUFFIX);
    if (!couldUse || path === MANIFEST_FILE || paths.includes(path) || tabs.find(path)) continue;
    // A file that can't be read is no reason to keep another.
    const text = await project.files
      .read(path)
      .then((file) => (file ? decodeText(file.bytes, path) : ""))
      .catch(() => "");
    if (mentions(text)) users.push(path);
  }
  const { entry, scenes } = project.manifest;
  return paths.some((path) => path === entry || scenes.includes(path)) ? [MANIFEST_FILE, ...users] : users;
}
