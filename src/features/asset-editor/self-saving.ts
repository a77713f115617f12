import { defineService, type Editor } from "../../editor/index.ts";
import type { Dispose } from "../../plugin/index.ts";
import { openTools } from "../../ui/index.ts";
import { AssetSession } from "./asset-session.ts";
import { resourceStore } from "./stores.ts";

/** Files with edits that could not be saved. They stay open, so that nothing is lost. */
const unsavedFiles = defineService(() => new Set<AssetSession>());

/**
 * Opens a resource's file for a panel, which has no tab to mark and no moment to ask: it is saved at each step. A file
 * that is open in its own editor is shared with that.
 */
export async function openSelfSaving(
  editor: Editor,
  path: string,
): Promise<[file: AssetSession, close?: Dispose]> {
  const sessions = editor.service(openTools).all.value.map(({ session }) => session);
  const shared = sessions.find((one) => one instanceof AssetSession && one.path === path);
  if (shared instanceof AssetSession) return [shared];
  const [store, unsaved] = [resourceStore(editor), editor.service(unsavedFiles)];
  const file =
    [...unsaved].find((one) => one.path === path) ??
    new AssetSession(editor, path, store, await store.read(path));
  unsaved.delete(file);
  let saving: Promise<unknown> = Promise.resolve();
  const stop = file.document.history.changed.subscribe(() => {
    // A save commits what is open, so one that a new drag has overtaken is left to that drag's end.
    const save = async (): Promise<unknown> =>
      file.dirty.value && !file.document.openTransaction && file.save();
    const earlier = saving;
    saving = editor.project.work
      .run(`Saving ${file.path}`, () => earlier.then(save))
      .catch((error: unknown) => editor.log.failure(error));
  });
  const close = (): void => {
    file.document.openTransaction?.cancel();
    stop();
    void saving.then(() => (file.dirty.value ? unsaved.add(file) : file.dispose()));
  };
  return [file, close];
}
