import { own } from "../../document/index.ts";
import type { BlockWrite, SceneEdit } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { isEmptyGrid, PAINT_PATH, Paint, paintOf } from "./component.ts";

/** A node has the component only while it has paint, so that a bare one is drawn with its like again. */
export function writePaint(
  edit: Pick<SceneEdit, "set" | "setBlocks">,
  node: SceneNode,
  field: "texels" | "vertices",
  blocks: readonly BlockWrite[],
): void {
  if (!own(node.record.components, Paint.name)) edit.set(node.id, PAINT_PATH, {});
  edit.setBlocks(node.id, `${PAINT_PATH}.${field}`, blocks);
  const { texels, vertices } = paintOf(node);
  if (isEmptyGrid(texels) && isEmptyGrid(vertices)) edit.set(node.id, PAINT_PATH, null);
}
