import type { Accessor, Document, Material, Mesh as ModelMesh } from "@gltf-transform/core";
import type { BufferGeometry, Mesh, SkinnedMesh } from "three";

type Attribute = BufferGeometry["attributes"][string];
type Range = { readonly start: number; readonly count: number };

const SEMANTICS = {
  position: "POSITION",
  normal: "NORMAL",
  color: "COLOR_0",
  uv: "TEXCOORD_0",
  uv1: "TEXCOORD_1",
};

/** The loader starts a new group wherever the material changes from one face to the next. */
function rangesByMaterial({ geometry, material }: Mesh): Map<number, Range[]> {
  const whole = { start: 0, count: geometry.getAttribute("position")?.count ?? 0, materialIndex: 0 };
  const ranges = new Map<number, Range[]>();
  for (const group of Array.isArray(material) && geometry.groups.length > 0 ? geometry.groups : [whole]) {
    const index = group.materialIndex ?? 0;
    if (group.count > 0 && !ranges.get(index)?.push(group)) ranges.set(index, [group]);
  }
  return ranges;
}

function gather({ array, itemSize }: Attribute, ranges: readonly Range[]): Float32Array<ArrayBuffer> {
  const values = new Float32Array(ranges.reduce((sum, { count }) => sum + count, 0) * itemSize);
  let at = 0;
  for (const { start, count } of ranges) {
    values.set(array.subarray(start * itemSize, (start + count) * itemSize), at);
    at += count * itemSize;
  }
  return values;
}

/** glTF wants weights that add up to one, and no joint named twice or without weight. */
function mendWeights(joints: Float32Array, weights: Float32Array): void {
  for (let start = 0; start < weights.length; start += 4) {
    const byJoint = new Map<number, number>();
    for (let at = start; at < start + 4; at++) {
      const [joint, weight] = [joints[at] as number, weights[at] as number];
      if (weight > 0) byJoint.set(joint, (byJoint.get(joint) ?? 0) + weight);
    }
    if (byJoint.size === 0) byJoint.set(0, 1);
    const total = [...byJoint.values()].reduce((sum, weight) => sum + weight);
    joints.fill(0, start, start + 4).set([...byJoint.keys()], start);
    weights.fill(0, start, start + 4).set(
      Array.from(byJoint.values(), (weight) => weight / total),
      start,
    );
  }
}

/** One primitive for each material. The loader's geometry has no index. */
export function writeMesh(
  document: Document,
  object: Mesh,
  materials: readonly (Material | null)[],
): ModelMesh {
  const { geometry } = object;
  const mesh = document.createMesh(geometry.name || object.name);
  const accessor = (size: number, values: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>): Accessor =>
    document
      .createAccessor()
      .setType(`VEC${size as 2 | 3 | 4}`)
      .setArray(values);
  const morphs = geometry.morphAttributes.position ?? [];
  for (const [index, ranges] of rangesByMaterial(object)) {
    const primitive = document.createPrimitive().setMaterial(materials[index] ?? materials[0] ?? null);
    for (const [name, semantic] of Object.entries(SEMANTICS)) {
      const attribute = geometry.getAttribute(name);
      if (!attribute) continue;
      let values = gather(attribute, ranges);
      if (name.startsWith("uv")) values = values.map((value, at) => (at % 2 === 1 ? 1 - value : value) || 0);
      primitive.setAttribute(semantic, accessor(attribute.itemSize, values));
    }
    if ((object as SkinnedMesh).skeleton) {
      const joints = gather(geometry.getAttribute("skinIndex"), ranges);
      const weights = gather(geometry.getAttribute("skinWeight"), ranges);
      mendWeights(joints, weights);
      primitive.setAttribute("JOINTS_0", accessor(4, Uint16Array.from(joints)));
      primitive.setAttribute("WEIGHTS_0", accessor(4, weights));
    }
    for (const morph of morphs)
      primitive.addTarget(
        document
          .createPrimitiveTarget(morph.name)
          .setAttribute("POSITION", accessor(3, gather(morph, ranges))),
      );
    mesh.addPrimitive(primitive);
  }
  return mesh.setWeights(morphs.map(() => 0));
}
