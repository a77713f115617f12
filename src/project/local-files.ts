import { FileConflictError, type FileSystem } from "./file-system.ts";

/** Holds what is one person's: layouts, bookmarks, the trash. */
export const LOCAL_FOLDER = ".plinth";

const ignored = new WeakSet<FileSystem>();

/** Not every project's own .gitignore names the folder, so the folder hides itself. */
export async function hideLocalFolderFromGit(files: FileSystem): Promise<void> {
  if (ignored.has(files)) return;
  const path = `${LOCAL_FOLDER}/.gitignore`;
  try {
    if (!(await files.read(path))) await files.write(path, new TextEncoder().encode("*\n"), "absent");
  } catch (error) {
    if (!(error instanceof FileConflictError)) throw error;
  }
  ignored.add(files);
}

/** Replaces a file of the local folder. */
export async function writeLocalFile(files: FileSystem, path: string, text: string): Promise<void> {
  await hideLocalFolderFromGit(files);
  await files.write(path, new TextEncoder().encode(text), "any");
}
