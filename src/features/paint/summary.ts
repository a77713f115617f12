import { blocksOf } from "../../document/index.ts";
import { columnsOf, type SceneNode } from "../../scene/index.ts";
import { isEmptyGrid, paintOf } from "./component.ts";

/** The detail is as the node is scaled now, along the axis where it is coarsest. */
export function describeTexturePaint(node: SceneNode): string {
  const { texels, density } = paintOf(node);
  const tiles = blocksOf(texels).length;
  if (tiles === 0) return "None";
  const details = columnsOf(node.worldMatrix()).map((axis, at) => (density[at] as number) / axis.length());
  const detail = Number(Math.min(...details).toPrecision(3));
  return `${tiles} ${tiles === 1 ? "tile" : "tiles"}, ${detail} texels/m`;
}

export function describeVertexColors(node: SceneNode): string {
  return isEmptyGrid(paintOf(node).vertices) ? "None" : "Painted";
}
