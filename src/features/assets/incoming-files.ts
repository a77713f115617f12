import type { Editor } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import type { TaskControls } from "../../project/index.ts";
import { assetBrowser } from "./asset-browser.ts";

/** A file or folder from the person's machine. */
export type Incoming = File | FileSystemEntry;

/** The browser empties a drop once its event is over, so this must be called at once. */
export function takeDropped({ items, files }: DataTransfer): Incoming[] {
  const taken = [...items].flatMap(
    (item) => (item.kind === "file" && (item.webkitGetAsEntry() ?? item.getAsFile())) || [],
  );
  return taken.length > 0 ? taken : [...files];
}

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives only the next hundred or so.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return entries.filter(({ name }) => !name.startsWith("."));
    entries.push(...batch);
  }
}

async function filesOf(incoming: Incoming, signal: AbortSignal): Promise<{ path: string; file: File }[]> {
  signal.throwIfAborted();
  if (incoming instanceof File)
    return [{ path: incoming.webkitRelativePath || incoming.name, file: incoming }];
  if (incoming.isDirectory) {
    const entries = await entriesIn(incoming as FileSystemDirectoryEntry);
    return (await Promise.all(entries.map((entry) => filesOf(entry, signal)))).flat();
  }
  const file = await new Promise<File>((resolve, reject) =>
    (incoming as FileSystemFileEntry).file(resolve, reject),
  );
  return [{ path: incoming.fullPath.replace(/^\//, ""), file }];
}

async function readAll(
  incoming: readonly Incoming[],
  { signal, report }: TaskControls,
): Promise<{ path: string; bytes: Uint8Array }[]> {
  const found = (await Promise.all(incoming.map((item) => filesOf(item, signal)))).flat();
  const files: { path: string; bytes: Uint8Array }[] = [];
  for (const { path, file } of found) {
    signal.throwIfAborted();
    const buffer = await file.arrayBuffer().catch((error: unknown) => {
      throw new UserError(`${path} could not be read, so nothing was imported. ${messageOf(error)}`);
    });
    files.push({ path, bytes: new Uint8Array(buffer) });
    report(files.length / found.length);
  }
  return files;
}

/** Imports files, then shows the folder where they landed. */
export async function importIncoming(
  editor: Editor,
  incoming: readonly Incoming[],
  folder?: string,
): Promise<void> {
  if (incoming.length === 0) return;
  try {
    const files = await editor.project.work.run("Reading files", (controls) => readAll(incoming, controls), {
      cancellable: true,
    });
    const imported = (await editor.invoke("asset.import", { files, folder })) as
      | { path: string }[]
      | undefined;
    if (imported?.length) editor.service(assetBrowser).showWhereAre(imported.map(({ path }) => path));
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError")
      editor.remarked.emit("The import was cancelled");
    else editor.log.failure(error);
  }
}
