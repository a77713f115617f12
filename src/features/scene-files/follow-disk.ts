import type { Editor, SceneTab } from "../../editor/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import { differences, takeChanges } from "./differences.ts";
import { askToReconcile, isBeingAsked } from "./disk-question.ts";
import {
  type DiskVersion,
  descend,
  isInOtherSpace,
  parseDiskVersion,
  type ReadableVersion,
} from "./reconcile.ts";

/** Takes in changes to the files of open scenes, each at a moment when that disturbs nothing. */
class DiskFollower {
  /** Tabs whose files have not been read since they changed. */
  private readonly unread = new Set<SceneTab>();
  /** Tabs whose question waits until they are in front. */
  private readonly unasked = new Set<SceneTab>();
  private readonly reading = new Set<SceneTab>();
  private waits: Dispose[] = [];

  constructor(private readonly editor: Editor) {}

  noteChange(tab: SceneTab): void {
    this.unread.add(tab);
    this.proceed();
  }

  stop(): void {
    this.unread.clear();
    this.unasked.clear();
    this.proceed();
  }

  /** Does what can be done now, and listens for the end of whatever holds up the rest. */
  private proceed(): void {
    const { tabs, input, running } = this.editor;
    for (const stopWaiting of this.waits.splice(0)) stopWaiting();
    for (const tab of new Set([...this.unread, ...this.unasked])) {
      if (!tabs.all.value.includes(tab)) this.forget(tab);
      else if (this.isBusy(tab) || this.reading.has(tab)) continue;
      else if (this.unread.delete(tab)) this.read(tab);
      else if (tab === tabs.active.value && this.unasked.delete(tab)) this.ask(tab);
    }
    const waiting = [...this.unread, ...this.unasked];
    if (waiting.length === 0) return;
    const own = waiting.flatMap((tab) =>
      [tab.statusChanged, tab.document.openTransaction?.closed ?? []].flat(),
    );
    // A signal comes in the midst of a commit or a stop, which must finish first.
    const later = (): void => this.run(async () => this.proceed());
    this.waits = [tabs.active, input.gesture, running, ...own].map((signal) => signal.subscribe(later));
  }

  private forget(tab: SceneTab): void {
    this.unread.delete(tab);
    this.unasked.delete(tab);
  }

  private isBusy(tab: SceneTab): boolean {
    const { document, saving } = tab;
    const isDragging = tab === this.editor.tab && this.editor.input.gesture.value !== undefined;
    return saving || isDragging || document.openTransaction !== undefined || document.held !== undefined;
  }

  private run(work: () => Promise<void>): void {
    const { project, log } = this.editor;
    project.work.run("Reading the scene", work).catch((error: unknown) => log.failure(error));
  }

  private read(tab: SceneTab): void {
    this.reading.add(tab);
    this.run(() =>
      this.compare(tab).finally(() => {
        this.reading.delete(tab);
        this.proceed();
      }),
    );
  }

  private async compare(tab: SceneTab): Promise<void> {
    const { project, log, tabs } = this.editor;
    const { version, path = "" } = tab;
    const file = await project.files.read(path);
    if (this.isBusy(tab) || tab.version !== version || tab.path !== path) return void this.unread.add(tab);
    if (!tabs.all.value.includes(tab) || (tab.rival && tab.rival.version === file?.version)) return;
    if (!file) {
      tab.noteRival({ kind: "deleted", version: undefined });
      log.warn(`${path} is gone from the disk. Saving it here writes it again.`);
    } else if (file.version !== version) await this.meet(tab, parseDiskVersion(this.editor, path, file));
    else if (tab.rival) tab.noteRival(undefined);
  }

  private async meet(tab: SceneTab, theirs: DiskVersion): Promise<void> {
    const { registry, log, dialogs } = this.editor;
    const { path, file } = theirs;
    if ("problem" in theirs) {
      tab.noteRival({ kind: "unreadable", version: file.version });
      return log.warn(`${theirs.problem} The scene stays as it was before its file changed.`, { path });
    }
    if (!tab.modified) return this.reload(tab, theirs);
    if (differences(registry, tab.document, theirs.scene.document).isEmpty)
      return descend(tab, theirs, theirs.scene.sceneId);
    tab.noteRival({ kind: "changed", version: file.version });
    if (dialogs && !isBeingAsked(tab)) this.unasked.add(tab);
    if (dialogs && tab === this.editor.tab) return;
    const remedy = dialogs ? "Go to its tab to settle that." : "scene.reconcile settles that.";
    log.warn(`${path} has changed on disk, and has unsaved changes here. ${remedy}`, { path });
  }

  /** As a step if it can be, since the file may have lost work that was saved from here. */
  private async reload(tab: SceneTab, theirs: ReadableVersion): Promise<void> {
    const { path, file, scene } = theirs;
    const { registry, log, remarked } = this.editor;
    if (isInOtherSpace(tab, scene)) return this.reopen(tab);
    try {
      const companion = tab.takingsIn.companionFor(file.version);
      takeChanges(tab.document, differences(registry, tab.document, scene.document), {
        label: "Reload from Disk",
        companion,
      });
    } catch {
      // A file may hold a value, such as one out of range, that no edit is allowed to make.
      return this.reopen(tab);
    }
    descend(tab, theirs, scene.sceneId);
    for (const warning of scene.warnings) log.warn(warning);
    remarked.emit(`Read ${path} again, as it changed on disk`);
  }

  private async reopen(tab: SceneTab): Promise<void> {
    const { tabs, remarked } = this.editor;
    const isUntouched = (): boolean => !tab.modified && !this.isBusy(tab) && tabs.all.value.includes(tab);
    if ((await tabs.reload(tab, isUntouched)) === tab) this.unread.add(tab);
    else remarked.emit(`Read ${tab.path} again, as it changed on disk`);
  }

  private ask(tab: SceneTab): void {
    const { editor } = this;
    if (!editor.dialogs || tab.rival?.kind !== "changed") return;
    askToReconcile(editor, tab, editor.dialogs).catch((error: unknown) => editor.log.failure(error));
  }
}

/** Reads an open scene again when its file changes. If it has unsaved edits, a person is asked what to keep. */
export function followDisk(editor: Editor): Dispose {
  const { project, tabs } = editor;
  const follower = new DiskFollower(editor);
  let before = project.listing.value;
  return disposeAll(
    () => follower.stop(),
    project.listing.subscribe((listing) => {
      for (const tab of tabs.all.value) {
        const [then, now] = [before.get(tab.path ?? ""), listing.get(tab.path ?? "")];
        if (then?.size !== now?.size || then?.modified !== now?.modified) follower.noteChange(tab);
      }
      before = listing;
    }),
  );
}
