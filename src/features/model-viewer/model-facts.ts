import { Vector3 } from "three";
import { type Scene, subtreeBounds } from "../../scene/index.ts";
import { placedParts, triangleCount } from "./placed-parts.ts";

export interface ModelFacts {
  readonly nodes: number;
  readonly meshes: number;
  readonly vertices: number;
  readonly triangles: number;
  readonly materials: number;
  /** In metres. */
  readonly size: readonly [number, number, number];
}

/** Counts what the instances of a scene place, as it is drawn: a mesh that is used twice counts twice. */
export function factsOf(scene: Scene): ModelFacts {
  const nodes = [...scene.nodes.values()].filter((node) => node.isInner);
  const parts = nodes.flatMap((node) => node.parts);
  return {
    nodes: nodes.length,
    meshes: parts.length,
    vertices: parts.reduce((sum, { geometry }) => sum + geometry.getAttribute("position").count, 0),
    triangles: placedParts(scene).reduce((sum, { geometry }) => sum + triangleCount(geometry), 0),
    materials: new Set(parts.map(({ material }) => material)).size,
    size: subtreeBounds(scene.root.children).getSize(new Vector3()).toArray(),
  };
}
