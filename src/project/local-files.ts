import type { FileSystem } from "./file-system.ts";

/** Holds what is one person's: layouts, bookmarks, the trash. */
export const LOCAL_FOLDER = ".plinth";

const hidings = new WeakMap<FileSystem, Promise<void>>();

export async function writeIgnoreFile(files: FileSystem): Promise<void> {
  const path = `${LOCAL_FOLDER}/.gitignore`;
  if (!(await files.read(path))) await files.write(path, new TextEncoder().encode("*\n"), "any");
}

/** Not every project's own .gitignore names the folder, so the folder hides itself. */
export function hideLocalFolderFromGit(files: FileSystem): Promise<void> {
  const hiding = hidings.get(files) ?? writeIgnoreFile(files);
  hidings.set(files, hiding);
  hiding.catch(() => hidings.delete(files));
  return hiding;
}

/** Replaces a file of the local folder. */
export async function writeLocalFile(files: FileSystem, path: string, text: string): Promise<void> {
  await hideLocalFolderFromGit(files);
  await files.write(path, new TextEncoder().encode(text), "any");
}
