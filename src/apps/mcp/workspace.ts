import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Editor } from "../../editor/index.ts";
import { projectPlugins } from "../../features/plugins/commands.ts";
import { followDisk } from "../../features/scene-files/commands.ts";
import { projectScripts } from "../../features/scripts/commands.ts";
import { takingTurns, UserError } from "../../plugin/index.ts";
import type { FileEntry } from "../../project/index.ts";
import { openEntryScene } from "../node/index.ts";

const MOST_MESSAGES = 20;

type Listing = ReadonlyMap<string, FileEntry>;

function changedPaths(before: Listing, after: Listing): string[] {
  if (before === after) return [];
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => {
    const [then, now] = [before.get(path), after.get(path)];
    return then?.size !== now?.size || then?.modified !== now?.modified;
  });
}

/** An editor that a program drives: one call at a time, each on the project as it is on disk by then. */
export class Workspace {
  private readonly messages = new Set<string>();
  private readonly takeTurn = takingTurns();
  /** The files as they were when the project's code was last built. */
  private built: Listing;

  private constructor(readonly editor: Editor) {
    this.built = editor.project.listing.value;
    editor.log.added.subscribe(({ level, message }) => this.messages.add(`${level}: ${message}`));
    editor.remarked.subscribe((message) => this.messages.add(`info: ${message}`));
    followDisk(editor);
  }

  /** A broken entry scene does not stop it, since the client may be there to mend that. */
  static async open(editor: Editor): Promise<Workspace> {
    const workspace = new Workspace(editor);
    await openEntryScene(editor).catch((error: unknown) => editor.log.failure(error));
    return workspace;
  }

  /** The scenes whose edits would be lost if it ended now. */
  get unsaved(): string[] {
    return this.editor.tabs.all.value.filter((tab) => tab.modified).map((tab) => tab.path ?? tab.title);
  }

  /** Clients send calls without waiting, and a later one may name what an earlier one makes. */
  inTurn<R>(cancelled: AbortSignal, work: () => R | Promise<R>): Promise<R> {
    return this.takeTurn(async () => {
      await this.catchUp().catch((error: unknown) => this.editor.log.failure(error));
      cancelled.throwIfAborted();
      // A plugin's command that never ends must not hold up the rest, once the client has given up on it.
      const givenUp = once(cancelled, "abort").then(() => Promise.reject(cancelled.reason));
      return Promise.race([work(), givenUp]);
    });
  }

  /** Resolves when every request that has been read is answered. */
  async finished(): Promise<void> {
    await nextTurn();
    await this.takeTurn(async () => undefined);
    await nextTurn();
  }

  /** Runs a tool to its end, with the loads that it began. */
  async perform(work: () => unknown): Promise<unknown> {
    const { editor } = this;
    const result = await work();
    if (editor.input.gesture.value) {
      editor.cancelGesture();
      throw new UserError("With these arguments it would follow a pointer. Give the values that it needs.");
    }
    await editor.project.work.settled();
    return result;
  }

  /** What was logged since the last call, and what is unsaved. */
  takeNotes(): string[] {
    const { unsaved } = this;
    const notes = [...this.messages].slice(0, MOST_MESSAGES);
    const rest = this.messages.size - notes.length;
    this.messages.clear();
    if (rest > 0) notes.push(`${rest} more messages are left out.`);
    if (unsaved.length > 0) notes.push(`Unsaved: ${unsaved.join(", ")}. scene_save writes the active scene.`);
    return notes;
  }

  /** Looking before each call needs no watcher, and never lags behind a file that the client has just written. */
  private async catchUp(): Promise<void> {
    const { editor } = this;
    const { project } = editor;
    await project.refresh();
    const paths = changedPaths(this.built, project.listing.value);
    this.built = project.listing.value;
    for (const code of [editor.service(projectPlugins), editor.service(projectScripts)])
      if (paths.length > 0 && code.dependsOn(paths)) await code.sync();
    await project.work.settled();
  }
}
