import type { DragEvent } from "react";
import type { Editor, Point } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import { describeNodes, type SceneNode, topmost } from "../../scene/index.ts";
import { dragPayload, dropUnderPointer, type PanelDrag, rowHeight } from "../../ui/index.ts";
import { dropActions } from "../viewport/editor.tsx";
import { type DropTarget, dropTargetAt, refusalsFor } from "./drop-target.ts";
import type { Outline } from "./outline.ts";

const UNFOLD_MILLISECONDS = 600;
/** Pixels a frame for each pixel that the pointer is into the edge, or past it. */
const SCROLL_RATE = 0.4;

export interface DropPreview {
  readonly target: DropTarget | undefined;
  readonly refusal?: string | undefined;
  /** What follows the pointer. */
  readonly caption?: Point & { readonly text: string };
}

/** Drags of rows within the tree, and of assets onto it. */
export class TreeDrops {
  readonly preview = new Cell<DropPreview | undefined>(undefined);
  private resting: { readonly node: SceneNode; readonly timer: number } | undefined;
  private scrollFrame = 0;

  constructor(
    private readonly editor: Editor,
    private readonly outline: Outline,
  ) {}

  dragRow(tree: HTMLElement, pressed: SceneNode): PanelDrag {
    const { selection } = this.outline.tab;
    const nodes = selection.has(pressed) ? topmost(selection.nodes) : [pressed];
    const ids = nodes.map((node) => node.id);
    const refusalFor = refusalsFor(nodes);
    dragPayload.set({ kind: "nodes", ids });
    let last: PointerEvent | undefined;
    // The wheel brings other rows under a pointer that has not moved.
    const rescan = (): void => last && move(last);
    tree.addEventListener("scroll", rescan);
    const finish = (): void => {
      tree.removeEventListener("scroll", rescan);
      dragPayload.set(undefined);
      this.end();
    };
    const move = (event: PointerEvent): void => {
      last = event;
      const target = this.targetAt(tree, event);
      const refusal = target && refusalFor(target.parent);
      this.preview.set({
        target,
        refusal,
        caption: { x: event.x, y: event.y, text: refusal ?? describeNodes(nodes) },
      });
      this.unfoldAfterRest(refusal ? undefined : target);
      // Scrolling comes back here through the scroll event, and so goes on while the pointer stays near the edge.
      cancelAnimationFrame(this.scrollFrame);
      if (target) this.scrollFrame = requestAnimationFrame(() => this.scrollNearEdge(tree, event));
    };
    const release = (): void => {
      const { target, refusal } = this.preview.value ?? {};
      if (!target && last) dropUnderPointer(last);
      finish();
      if (refusal) this.editor.remarked.emit(refusal);
      else if (target) this.reparent(nodes, target);
    };
    return { move, release, cancel: finish };
  }

  readonly assetOver = (event: DragEvent<HTMLElement>): void => {
    if (dragPayload.value?.kind !== "asset") return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "copy";
    const target = this.assetTarget(event);
    this.preview.set({ target });
    this.unfoldAfterRest(target);
  };

  readonly assetDropped = (event: DragEvent<HTMLElement>): void => {
    const payload = dragPayload.value;
    if (payload?.kind !== "asset") return;
    event.preventDefault();
    const { parent } = this.assetTarget(event);
    this.end();
    const { editor } = this;
    const { path } = payload;
    const node = parent.parent && parent;
    const action = editor.registry.all(dropActions).findLast((other) => other.accepts(editor, path));
    void (
      action?.dropOnRow?.(editor, path, node) ?? editor.invoke("asset.place", { path, parent: node?.id })
    );
  };

  readonly end = (): void => {
    cancelAnimationFrame(this.scrollFrame);
    this.unfoldAfterRest(undefined);
    this.preview.set(undefined);
  };

  private reparent(nodes: readonly SceneNode[], { parent, before }: DropTarget): void {
    const ids = nodes.map((node) => node.id);
    void this.editor.invoke("node.reparent", {
      ids,
      parent: parent.parent ? parent.id : null,
      before: before?.id,
    });
    if (parent.parent) this.outline.setUnfolded(parent, true);
  }

  private targetAt(tree: HTMLElement, { x, y }: Point): DropTarget | undefined {
    const { left, right, top, bottom } = tree.getBoundingClientRect();
    const reach = 2 * rowHeight();
    if (x < left || x > right || y < top - reach || y > bottom + reach) return undefined;
    return dropTargetAt(this.outline, Math.min(Math.max(y, top), bottom - 1) - top + tree.scrollTop);
  }

  /** An asset always goes into the row, never beside it. */
  private assetTarget({ currentTarget: tree, clientY }: DragEvent<HTMLElement>): DropTarget {
    const index = Math.floor((clientY - tree.getBoundingClientRect().top + tree.scrollTop) / rowHeight());
    return dropTargetAt(this.outline, (index + 0.5) * rowHeight());
  }

  private unfoldAfterRest(target: DropTarget | undefined): void {
    const node = target?.where === "into" ? target.parent : undefined;
    if (node === this.resting?.node) return;
    clearTimeout(this.resting?.timer);
    this.resting = node && {
      node,
      timer: window.setTimeout(
        () => node.children.length > 0 && this.outline.setUnfolded(node, true),
        UNFOLD_MILLISECONDS,
      ),
    };
  }

  private scrollNearEdge(tree: HTMLElement, { y }: Point): void {
    const { top, bottom } = tree.getBoundingClientRect();
    const into = Math.min(y - top - rowHeight(), 0) + Math.max(y - bottom + rowHeight(), 0);
    tree.scrollTop += Math.round(into * SCROLL_RATE);
  }
}
