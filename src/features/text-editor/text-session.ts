import { isolateHistory, redo, undo } from "@codemirror/commands";
import { EditorState, type StateCommand, type Text, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll, Signal, takingTurns } from "../../plugin/index.ts";
import { FileConflictError } from "../../project/index.ts";
import type { ToolSession, UnsavedWork } from "../../ui/index.ts";
import { extensionsFor } from "./code-setup.ts";
import { TextFile } from "./text-file.ts";

/** One open text file. The text and its undo steps live here, and a view is made whenever a window shows them. */
export class TextSession implements ToolSession {
  readonly dirty = new Cell(false);
  /** The line of the caret, from 1. */
  readonly line = new Cell(1);
  /** True if the file changed on disk while there were unsaved changes here. */
  readonly stale = new Cell(false);
  /** Fires when the text has changed, or has been saved. */
  readonly edited = new Signal();
  readonly unsavedWork: UnsavedWork = {
    changed: this.edited,
    read: () => ({ version: this.file.version, text: this.text }),
    restore: ({ version, text }) => this.restore(String(version), String(text)),
  };
  readonly dispose: Dispose;
  private state: EditorState;
  private saved: Text;
  private view: EditorView | undefined;
  /** A save must not take its own write for someone else's. */
  private readonly inTurn = takingTurns();

  constructor(
    private readonly editor: Editor,
    private file: TextFile,
  ) {
    this.state = EditorState.create({ doc: file.text, extensions: extensionsFor(file.path) });
    this.saved = this.state.doc;
    const { log } = editor;
    const { listing, moved } = editor.project;
    let seen = listing.value.get(file.path);
    this.dispose = disposeAll(
      moved.subscribe((moves) => {
        this.file.path = moves.get(this.path) ?? this.path;
      }),
      listing.subscribe((files) => {
        const now = files.get(this.path);
        if (now && (now.modified !== seen?.modified || now.size !== seen.size)) this.follow(false);
        if (seen && !now) log.warn(`${this.path} is gone from the disk. Saving it here writes it again.`);
        seen = now;
      }),
    );
  }

  get path(): string {
    return this.file.path;
  }

  get text(): string {
    return this.state.doc.toString();
  }

  /** As one undo step. */
  change(changes: { from: number; to: number; insert: string }): void {
    this.apply({ changes, annotations: isolateHistory.of("full") });
  }

  show(parent: HTMLElement): Dispose {
    const view = new EditorView({
      parent,
      root: parent.ownerDocument,
      state: this.state,
      scrollTo: EditorView.scrollIntoView(this.state.selection.main.head, { y: "center" }),
      dispatchTransactions: (transactions) => {
        view.update(transactions);
        this.take(view.state);
      },
    });
    this.view = view;
    return () => {
      if (this.view === view) this.view = undefined;
      view.destroy();
    };
  }

  reveal(line: number): void {
    const { doc } = this.state;
    const anchor = doc.line(Math.min(line, doc.lines)).from;
    this.apply({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  undo(): void {
    this.runCommand(undo);
  }

  redo(): void {
    this.runCommand(redo);
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      const { files } = this.editor.project;
      const { doc } = this.state;
      const written = await this.file.write(files, doc.toString()).catch(async (error: unknown) => {
        if (!(error instanceof FileConflictError)) throw error;
        this.stale.set(true);
        return (await this.mayOverwrite()) ? this.file.write(files, doc.toString(), "any") : undefined;
      });
      if (written) this.settle(written, doc);
    });
  }

  /** Takes the file's text as one more undo step. Unless `discard` is set, unsaved changes stay. */
  follow(discard: boolean): void {
    const { project, log } = this.editor;
    const reread = async (): Promise<void> => {
      const file = await TextFile.read(project.files, this.path);
      if (file.version === this.file.version && !discard) return;
      if (this.dirty.value && !discard) return this.stale.set(true);
      const anchor = Math.min(this.state.selection.main.head, file.text.length);
      this.apply({
        changes: { from: 0, to: this.state.doc.length, insert: file.text },
        selection: { anchor },
        // Or it would join the typing of a moment ago, and Undo would pass over that.
        annotations: isolateHistory.of("full"),
      });
      this.settle(file, this.state.doc);
    };
    project.work
      .run("Reading the file", () => this.inTurn(reread))
      .catch((error: unknown) => log.failure(error));
  }

  /** If the file has changed since that work began, a save asks first. */
  private restore(version: string, text: string): void {
    this.change({ from: 0, to: this.state.doc.length, insert: text });
    if (!this.dirty.value || version === this.file.version) return;
    this.file.version = version;
    this.stale.set(true);
  }

  private async mayOverwrite(): Promise<boolean> {
    const answer = await this.editor.dialogs?.choose({
      title: "The file has changed",
      message: `${this.path} has changed on disk since it was opened here. Saving replaces those changes.`,
      choices: [{ id: "overwrite", label: "Overwrite", tone: "danger" }],
    });
    return answer !== undefined;
  }

  private settle(file: TextFile, doc: Text): void {
    this.file = file;
    this.saved = doc;
    this.stale.set(false);
    this.take(this.state);
  }

  private runCommand(command: StateCommand): void {
    if (this.view) command(this.view);
    else command({ state: this.state, dispatch: ({ state }) => this.take(state) });
  }

  private apply(change: TransactionSpec): void {
    if (this.view) this.view.dispatch(change);
    else this.take(this.state.update(change).state);
  }

  private take(state: EditorState): void {
    const [before, wasDirty] = [this.state.doc, this.dirty.value];
    this.state = state;
    this.dirty.set(!state.doc.eq(this.saved));
    if (state.doc !== before || wasDirty !== this.dirty.value) this.edited.emit();
    this.line.set(state.doc.lineAt(state.selection.main.head).number);
  }
}
