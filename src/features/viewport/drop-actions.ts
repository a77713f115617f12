import type { Transaction } from "../../document/index.ts";
import type { Editor, Point, PointerInput } from "../../editor/index.ts";
import { defineExtensionPoint } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";

/** What dropping one kind of file on the view does, in place of placing it. `node` is the one under the pointer. */
export interface DropAction {
  readonly id: string;
  accepts(editor: Editor, path: string): boolean;
  /** Gives the edit to show while the file is held over a node. Undefined is asked again at the next move. */
  preview?(
    editor: Editor,
    path: string,
    node: SceneNode,
    at: Point,
  ): ((transaction: Transaction) => void) | undefined;
  /** Names the part of the node that is under the pointer. The preview is made anew when that changes. */
  partAt?(editor: Editor, node: SceneNode, at: Point): unknown;
  drop(editor: Editor, path: string, node: SceneNode | undefined, at: Point): Promise<unknown>;
  /** What dropping it in the Hierarchy does. `node` is undefined below the last row. */
  dropOnRow?(editor: Editor, path: string, node: SceneNode | undefined): Promise<unknown>;
}

export const dropActions = defineExtensionPoint<DropAction>("drop actions", (action) => action.id);

/** A file with a drop action, being dragged over the view. The preview is a transaction that is never committed. */
export class ActionDrop {
  private preview:
    | { readonly transaction: Transaction; readonly node: SceneNode; readonly part: unknown }
    | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly path: string,
    private readonly action: DropAction,
  ) {}

  moveTo(point: PointerInput): void {
    // A simulation would refuse the preview at each move. It refuses the drop, once.
    if (this.editor.tab.document.held?.dropsEdits === false) return;
    const node = this.nodeAt(point);
    const part = node && this.action.partAt?.(this.editor, node, point);
    if (this.preview?.transaction.isOpen && this.preview.node === node && this.preview.part === part) return;
    this.cancel();
    const edit = node && this.action.preview?.(this.editor, this.path, node, point);
    if (!node || !edit) return;
    this.preview = { transaction: this.editor.tab.document.begin("Preview"), node, part };
    this.preview.transaction.update(edit);
  }

  /** The preview stays until the real edit replaces it, so that nothing blinks. */
  async drop(point: PointerInput): Promise<void> {
    await this.action.drop(this.editor, this.path, this.nodeAt(point), point).finally(() => this.cancel());
  }

  cancel(): void {
    this.preview?.transaction.cancel();
    this.preview = undefined;
  }

  private nodeAt(point: PointerInput): SceneNode | undefined {
    return this.editor.picker.pick("drop", point)?.source;
  }
}
