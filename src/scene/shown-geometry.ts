import { BufferAttribute, BufferGeometry, Matrix4, Vector3 } from "three";
import type { Deformation } from "./deformation.ts";
import type { MeshPart } from "./mesh-part.ts";
import { isBent, rigOf } from "./rigs.ts";
import type { SceneNode } from "./scene-node.ts";

interface Posed {
  readonly key: string;
  readonly parts: Map<MeshPart, BufferGeometry>;
}

const posed = new WeakMap<SceneNode, Posed>();

function morph(positions: Float32Array, { geometry }: Deformation, weights: readonly number[]): void {
  geometry.morphAttributes.position?.forEach(({ array }, target) => {
    const weight = weights[target];
    if (weight)
      for (let at = 0; at < positions.length; at++)
        (positions[at] as number) += (array[at] as number) * weight;
  });
}

function bend(positions: Float32Array, { geometry, skin }: Deformation, node: SceneNode): void {
  const intoNode = node.worldMatrix().invert();
  const matrices = rigOf(node)?.joints.map((joint, at) =>
    joint
      ?.worldMatrix()
      .premultiply(intoNode)
      .multiply(skin?.inverseBinds[at] ?? new Matrix4()),
  );
  if (!matrices) return;
  const [joints, weights] = [
    geometry.getAttribute("skinIndex").array,
    geometry.getAttribute("skinWeight").array,
  ];
  const [moved, sum] = [new Vector3(), new Vector3()];
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    sum.set(0, 0, 0);
    for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
      const [matrix, weight] = [matrices[joints[slot] as number], weights[slot]];
      if (matrix && weight)
        sum.addScaledVector(moved.fromArray(positions, vertex * 3).applyMatrix4(matrix), weight);
    }
    sum.toArray(positions, vertex * 3);
  }
}

/** A part's triangles as they are drawn now. A pose is worked out only when asked for, and holds only positions. */
export function shownGeometry(node: SceneNode, part: MeshPart): BufferGeometry {
  const { deformation } = part;
  if (!deformation) return part.geometry;
  const weights = deformation.morphs?.weightsOf(node.record);
  if (weights === deformation.morphs?.restWeights && !isBent(node)) return part.geometry;
  const key = `${rigOf(node)?.revision} ${weights}`;
  const known = posed.get(node);
  const { parts } = known?.key === key ? known : { parts: new Map<MeshPart, BufferGeometry>() };
  posed.set(node, { key, parts });
  let geometry = parts.get(part);
  if (geometry) return geometry;
  const positions = Float32Array.from(deformation.geometry.getAttribute("position").array);
  if (weights) morph(positions, deformation, weights);
  if (deformation.skin) bend(positions, deformation, node);
  geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
  parts.set(part, geometry.setIndex(deformation.geometry.index));
  return geometry;
}
