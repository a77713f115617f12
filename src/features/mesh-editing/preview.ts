import type { Transaction } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { messageOf, type Signal, UserError } from "../../plugin/index.ts";
import { elementEditing, type MeshTarget } from "./element-editing.ts";

/** An edit of the target that is made again and again from the start, until it is committed or cancelled. */
export class Preview {
  /** Why the last try showed nothing. */
  problem: string | undefined;
  readonly closed: Signal;
  private readonly transaction: Transaction;

  constructor(
    private readonly editor: Editor,
    readonly target: MeshTarget,
    label: string,
  ) {
    const editing = editor.service(elementEditing);
    this.transaction = editor.tab.document.begin(label);
    this.closed = this.transaction.closed;
    editing.previewed = target;
    this.closed.subscribe(() => {
      editing.previewed = undefined;
      editor.commandStateChanged.emit();
      editor.viewport.requestFrame();
    });
  }

  /** Each edit must write all that the one before it wrote. One that is refused shows the mesh as it was. */
  show(edit: (transaction: Transaction) => void): void {
    if (!this.transaction.isOpen) return;
    try {
      edit(this.transaction);
      this.transaction.flush();
      this.problem = undefined;
    } catch (error) {
      this.transaction.reset();
      if (!(error instanceof UserError)) throw error;
      this.problem = messageOf(error).replace(/\.$/, "");
    }
    this.editor.viewport.requestFrame();
  }

  commit(): void {
    if (this.problem) this.editor.remarked.emit(`${this.transaction.label}: ${this.problem}`);
    const steps = this.editor.tab.document.history.position;
    this.transaction.commit();
    if (this.editor.tab.document.history.position !== steps)
      this.editor.service(elementEditing).showWhatWasMade();
  }

  cancel(): void {
    this.transaction.cancel();
  }
}
