import { defineService, type Editor } from "../../editor/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import { fileNameOf } from "../../project/index.ts";
import { openTools } from "../../ui/index.ts";
import { journalSession } from "../recovery/editor.tsx";
import { failedSaves } from "../scene-files/editor.tsx";
import { AssetSession } from "./asset-session.ts";
import { resourceStore } from "./stores.ts";

/** The tool that opens any resource's file, and so can take back what a panel left unsaved. */
export const RESOURCE_TOOL = "resource";

/** A file that is saved at each step. What a failed save leaves is journalled, and saved when the server is back. */
class SelfSavingFile {
  /** It never rejects. */
  saving: Promise<unknown> = Promise.resolve();
  readonly dispose: Dispose;

  constructor(
    private readonly editor: Editor,
    readonly file: AssetSession,
  ) {
    const { outage } = editor.host;
    this.dispose = disposeAll(
      file.dispose,
      () => this.markFailed(false),
      file.dirty.subscribe(() => file.dirty.value || this.markFailed(false)),
      file.document.history.changed.subscribe(() => this.save()),
      outage?.subscribe(() => outage.value ?? this.save()) ?? (() => undefined),
      journalSession(editor, file, () => ({ title: this.title, tool: RESOURCE_TOOL, path: file.path })),
    );
  }

  get title(): string {
    return fileNameOf(this.file.path);
  }

  save(): Promise<unknown> {
    const { editor, file, saving: earlier } = this;
    // A save commits what is open, so one that a new drag has overtaken is left to that drag's end.
    const isDue = (): boolean => file.dirty.value && !file.document.openTransaction;
    const save = async (): Promise<unknown> => isDue() && file.save();
    const saving: Promise<unknown> = editor.project.work
      .run(`Saving ${file.path}`, () => earlier.then(save))
      .catch((error: unknown) => editor.log.failure(error))
      .then(() => this.saving === saving && isDue() && this.markFailed(true));
    this.saving = saving;
    return saving;
  }

  private markFailed(hasFailed: boolean): void {
    const failed = this.editor.service(failedSaves);
    if (failed.value.includes(this) === hasFailed) return;
    failed.set(hasFailed ? [...failed.value, this] : failed.value.filter((other) => other !== this));
  }
}

/** Files with edits that could not be saved. They stay open, so that nothing is lost. */
const unsavedFiles = defineService(() => new Set<SelfSavingFile>());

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
  const held =
    [...unsaved].find(({ file }) => file.path === path) ??
    new SelfSavingFile(editor, new AssetSession(editor, path, store, await store.read(path)));
  unsaved.delete(held);
  const { file } = held;
  const close = (): void => {
    file.document.openTransaction?.cancel();
    void held.saving.then(() => (file.dirty.value ? unsaved.add(held) : held.dispose()));
  };
  return [file, close];
}
