import { type BufferGeometry, type Matrix4, Vector3 } from "three";
import { applyPartTransform, type Scene, StrokeGeometry } from "../../scene/index.ts";

export interface PlacedPart {
  readonly geometry: BufferGeometry;
  readonly matrix: Matrix4;
}

/** The visible triangle meshes of a scene, each with where it stands. */
export function placedParts(scene: Scene): PlacedPart[] {
  return [...scene.nodes.values()]
    .filter((node) => !node.hidden)
    .flatMap((node) =>
      node.parts
        .filter(({ geometry }) => !(geometry instanceof StrokeGeometry))
        .map((part) => ({
          geometry: part.geometry,
          matrix: applyPartTransform(node.worldMatrix(), part),
        })),
    );
}

export function cornersOf({ geometry, matrix }: PlacedPart): Vector3[] {
  const positions = geometry.getAttribute("position");
  return Array.from({ length: positions.count }, (_, index) =>
    new Vector3().fromBufferAttribute(positions, index).applyMatrix4(matrix),
  );
}

export function triangleCount({ index, attributes }: BufferGeometry): number {
  return Math.floor((index ?? attributes.position)?.count ?? 0) / 3;
}
