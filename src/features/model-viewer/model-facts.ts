import { Vector3 } from "three";
import { type Scene, subtreeBounds } from "../../scene/index.ts";

export interface ModelFacts {
  readonly nodes: number;
  readonly meshes: number;
  readonly triangles: number;
  readonly materials: number;
  /** In metres. */
  readonly size: readonly [number, number, number];
}

/** Counts what the instances of a scene place, as it is drawn: a mesh that is used twice counts twice. */
export function factsOf(scene: Scene): ModelFacts {
  const nodes = [...scene.nodes.values()].filter((node) => node.isInner);
  const parts = nodes.flatMap((node) => node.parts);
  const corners = parts.map(({ geometry }) => (geometry.index ?? geometry.getAttribute("position")).count);
  return {
    nodes: nodes.length,
    meshes: parts.length,
    triangles: corners.reduce((sum, count) => sum + count / 3, 0),
    materials: new Set(parts.map(({ material }) => material)).size,
    size: subtreeBounds(scene.root.children).getSize(new Vector3()).toArray(),
  };
}
