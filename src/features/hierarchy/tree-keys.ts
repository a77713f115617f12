import type { Editor, Modifiers } from "../../editor/index.ts";
import { type SceneNode, siblingIndex } from "../../scene/index.ts";
import type { Outline } from "./outline.ts";
import { chooseRow } from "./row-selection.ts";

function rowAfterKey({ rows, cursor, pageSize }: Outline, key: string): SceneNode | undefined {
  const steps: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -pageSize,
    PageDown: pageSize,
    Home: -Infinity,
    End: Infinity,
  };
  const step = steps[key];
  if (step === undefined) return undefined;
  const index = (rows.indexOf(cursor) ?? -1) + step;
  return rows.at(Math.min(Math.max(index, 0), rows.count - 1))?.node;
}

function foldOrStep(outline: Outline, node: SceneNode, inwards: boolean, modifiers: Modifiers): void {
  const [firstChild] = outline.childrenOf(node);
  const next = inwards ? firstChild : node.parent;
  if (firstChild && outline.isUnfolded(node) !== inwards) outline.setUnfolded(node, inwards);
  else if (next?.parent) chooseRow(outline, next, modifiers);
}

function moveAmongSiblings(editor: Editor, outline: Outline, node: SceneNode, down: boolean): void {
  const parent = node.parent as SceneNode;
  const index = siblingIndex(parent.children, node);
  if (!parent.children[index + (down ? 1 : -1)]) return;
  const before = parent.children[index + (down ? 2 : -1)]?.id;
  void editor.invoke("node.reparent", { ids: [node.id], parent: parent.parent ? parent.id : null, before });
  outline.reveal(node);
}

/** Acts on a key pressed in the tree. False if the key is not the tree's. */
export function pressInTree(editor: Editor, outline: Outline, key: string, modifiers: Modifiers): boolean {
  // Someone who chose a row and went back to the view means the view's Home and End.
  if ((key === "Home" || key === "End") && editor.input.pointerInside) return false;
  const node = outline.rows.indexOf(outline.cursor) === undefined ? undefined : outline.cursor;
  const next = rowAfterKey(outline, key);
  if (node && modifiers.alt && (key === "ArrowUp" || key === "ArrowDown")) {
    moveAmongSiblings(editor, outline, node, key === "ArrowDown");
  } else if (next && modifiers.mod) outline.reveal(next);
  else if (next) chooseRow(outline, next, modifiers);
  else if (!node) return false;
  else if (key === "ArrowLeft" || key === "ArrowRight")
    foldOrStep(outline, node, key === "ArrowRight", modifiers);
  else if (key === " ") chooseRow(outline, node, { shift: modifiers.shift, mod: true });
  else if (key === "Enter") outline.renaming.set(node);
  else return false;
  return true;
}
