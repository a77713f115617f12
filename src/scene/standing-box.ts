import { Vector3 } from "three";
import type { Vec3 } from "../document/index.ts";
import type { SceneNode } from "./scene-node.ts";

/** Corners by their bits: round the base, round the top, and the four uprights. */
const LINES = [
  [0, 1, 5, 4, 0],
  [2, 3, 7, 6, 2],
  [0, 2],
  [1, 3],
  [4, 6],
  [5, 7],
];

/**
 * Of a box that stands on a node's origin, in the world. The bits of a corner's index say whether it is at the high
 * end of X, Y and Z.
 */
export function standingBoxCorners(node: SceneNode, [width, height, depth]: Vec3): Vector3[] {
  const matrix = node.worldMatrix();
  return Array.from({ length: 8 }, (_, corner) =>
    new Vector3(
      width * ((corner & 1) - 0.5),
      height * ((corner >> 1) & 1),
      depth * ((corner >> 2) - 0.5),
    ).applyMatrix4(matrix),
  );
}

export function linesOfBox(corners: readonly Vector3[]): Vector3[][] {
  return LINES.map((line) => line.map((corner) => corners[corner] as Vector3));
}
