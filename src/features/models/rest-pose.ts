import type { Node, Primitive, Skin } from "@gltf-transform/core";
import { BufferAttribute, type BufferGeometry, Matrix3, Matrix4, Vector3 } from "three";
import { floatsOf } from "./simplify-model.ts";

export function restWeightsOf(node: Node): readonly number[] {
  return node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
}

export function applyMorphs(
  geometry: BufferGeometry,
  primitive: Primitive,
  weights: readonly number[],
): void {
  for (const [semantic, name] of [
    ["POSITION", "position"],
    ["NORMAL", "normal"],
  ] as const) {
    if (!geometry.hasAttribute(name)) continue;
    const values = Float32Array.from(geometry.getAttribute(name).array);
    primitive.listTargets().forEach((target, targetIndex) => {
      const offsets = target.getAttribute(semantic);
      const weight = weights[targetIndex];
      if (!offsets || !weight) return;
      floatsOf(offsets).forEach((offset, index) => {
        values[index] = (values[index] as number) + offset * weight;
      });
    });
    geometry.setAttribute(name, new BufferAttribute(values, 3));
  }
  if (geometry.hasAttribute("normal")) geometry.normalizeNormals();
}

/** For each joint, the matrix that takes a vertex to where the joint holds it, within the skinned node. */
export function jointMatrices(node: Node, skin: Skin): Matrix4[] {
  const intoNode = new Matrix4().fromArray(node.getWorldMatrix()).invert();
  const inverseBinds = skin.getInverseBindMatrices();
  if (inverseBinds && inverseBinds.getCount() < skin.listJoints().length) {
    throw new Error("a skin has fewer matrices than joints");
  }
  return skin.listJoints().map((joint, index) => {
    const matrix = new Matrix4().fromArray(joint.getWorldMatrix()).premultiply(intoNode);
    return inverseBinds
      ? matrix.multiply(new Matrix4().fromArray(floatsOf(inverseBinds), index * 16))
      : matrix;
  });
}

export function applySkin(geometry: BufferGeometry, primitive: Primitive, joints: readonly Matrix4[]): void {
  const blendAt = createBlender(primitive, joints);
  const [position, normal, tangent] = ["position", "normal", "tangent"].map((name) => {
    const copy = geometry.getAttribute(name)?.clone();
    if (copy) geometry.setAttribute(name, copy);
    return copy;
  });
  const vector = new Vector3();
  const forNormals = new Matrix3();
  for (let vertex = 0; position && vertex < position.count; vertex++) {
    const matrix = blendAt(vertex);
    if (!matrix) continue;
    position.setXYZ(vertex, ...vector.fromBufferAttribute(position, vertex).applyMatrix4(matrix).toArray());
    forNormals.getNormalMatrix(matrix);
    normal?.setXYZ(
      vertex,
      ...vector.fromBufferAttribute(normal, vertex).applyNormalMatrix(forNormals).toArray(),
    );
    tangent?.setXYZ(
      vertex,
      ...vector.fromBufferAttribute(tangent, vertex).transformDirection(matrix).toArray(),
    );
  }
}

/** Gives a vertex's weighted mean of the joints' matrices, or undefined if no joint holds it. */
function createBlender(
  primitive: Primitive,
  joints: readonly Matrix4[],
): (vertex: number) => Matrix4 | undefined {
  const sets = primitive.listSemantics().flatMap((semantic) => {
    const indices = semantic.startsWith("JOINTS_") && primitive.getAttribute(semantic);
    const weights = primitive.getAttribute(semantic.replace("JOINTS", "WEIGHTS"));
    return indices && weights ? [{ indices: floatsOf(indices), weights: floatsOf(weights) }] : [];
  });
  const blend = new Matrix4();
  return (vertex) => {
    const sum = blend.elements.fill(0);
    let total = 0;
    for (const { indices, weights } of sets) {
      for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
        const weight = weights[slot];
        const joint = joints[indices[slot] as number]?.elements;
        if (!weight || !joint) continue;
        total += weight;
        for (let index = 0; index < 16; index++)
          sum[index] = (sum[index] as number) + (joint[index] as number) * weight;
      }
    }
    return total > 0 ? blend.multiplyScalar(1 / total) : undefined;
  };
}
