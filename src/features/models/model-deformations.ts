import type { Skin as ModelSkin, Node, Primitive } from "@gltf-transform/core";
import { Box3, BufferAttribute, type BufferGeometry, Matrix4, Vector3 } from "three";
import { isObject, own } from "../../document/index.ts";
import type { Deformation, JointReach, Morphs, Skin } from "../../scene/index.ts";
import { Morph } from "./morph.ts";
import { geometryOf, strokeOf } from "./primitive-geometry.ts";
import { restWeightsOf } from "./rest-pose.ts";
import { floatsOf } from "./simplify-model.ts";

/** As Blender and three name them. A target with no usable name goes by its number. */
export function morphNamesOf(node: Node): string[] {
  const mesh = node.getMesh();
  const given: unknown = mesh?.getExtras().targetNames;
  const names: string[] = [];
  for (const [at, target] of (mesh?.listPrimitives()[0]?.listTargets() ?? []).entries()) {
    // A full stop would split a path to the weight.
    const name = String((Array.isArray(given) && given[at]) || target.getName() || at).replaceAll(".", "_");
    names.push(names.includes(name) || name in Object.prototype ? `${name}_${at}` : name);
  }
  return names;
}

function morphsOf(node: Node): Morphs | undefined {
  const names = morphNamesOf(node);
  if (names.length === 0) return undefined;
  const restWeights = names.map((_name, at) => restWeightsOf(node)[at] ?? 0);
  return {
    names,
    restWeights,
    weightsOf({ components }) {
      const set = own(components, Morph.name)?.weights;
      if (!isObject(set)) return restWeights;
      const weights = names.map((name, at) => Number(own(set, name) ?? restWeights[at]) || 0);
      return weights.every((weight, at) => weight === restWeights[at]) ? restWeights : weights;
    },
  };
}

/** The four heaviest joints of each vertex, which is what three's shaders take. */
function addSkinAttributes(geometry: BufferGeometry, primitive: Primitive, jointCount: number): void {
  const { count } = geometry.getAttribute("position");
  const sets = primitive.listSemantics().flatMap((semantic) => {
    const joints = semantic.startsWith("JOINTS_") && primitive.getAttribute(semantic);
    const weights = primitive.getAttribute(semantic.replace("JOINTS", "WEIGHTS"));
    return joints && weights ? [{ joints: floatsOf(joints), weights: floatsOf(weights) }] : [];
  });
  const [indices, shares] = [new Uint16Array(count * 4), new Float32Array(count * 4)];
  for (let vertex = 0; vertex < count; vertex++) {
    const holds: [joint: number, weight: number][] = [];
    for (const { joints, weights } of sets) {
      for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
        const [joint = jointCount, weight = 0] = [joints[slot], weights[slot]];
        if (weight > 0 && joint < jointCount) holds.push([joint, weight]);
      }
    }
    if (holds.length === 0) holds.push([0, 1]);
    if (holds.length > 4) holds.sort((a, b) => b[1] - a[1]).length = 4;
    const total = holds.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [slot, [joint, weight]] of holds.entries()) {
      indices[vertex * 4 + slot] = joint;
      shares[vertex * 4 + slot] = weight / total;
    }
  }
  geometry.setAttribute("skinIndex", new BufferAttribute(indices, 4));
  geometry.setAttribute("skinWeight", new BufferAttribute(shares, 4));
}

function addMorphAttributes(geometry: BufferGeometry, primitive: Primitive): void {
  const targets = primitive.listTargets();
  const { count } = geometry.getAttribute("position");
  geometry.morphTargetsRelative = true;
  for (const [semantic, name] of [
    ["POSITION", "position"],
    ["NORMAL", "normal"],
  ] as const) {
    const isMoved = semantic === "POSITION" || targets.some((target) => target.getAttribute(semantic));
    if (targets.length === 0 || !isMoved || !geometry.hasAttribute(name)) continue;
    geometry.morphAttributes[name] = targets.map((target) => {
      const offsets = target.getAttribute(semantic);
      return new BufferAttribute(offsets ? floatsOf(offsets) : new Float32Array(count * 3), 3);
    });
  }
}

function reachOf(
  geometry: BufferGeometry,
  node: Node,
  source: ModelSkin,
  { inverseBinds }: Skin,
): JointReach[] {
  const intoNode = new Matrix4().fromArray(node.getWorldMatrix()).invert();
  const [position, joints, weights] = ["position", "skinIndex", "skinWeight"].map(
    (name) => geometry.getAttribute(name).array,
  ) as [Float32Array, Uint16Array, Float32Array];
  const boxes = inverseBinds.map(() => new Box3());
  const point = new Vector3();
  for (const [slot, joint] of joints.entries()) {
    if (!weights[slot]) continue;
    point.fromArray(position, (slot >> 2) * 3).applyMatrix4(inverseBinds[joint] as Matrix4);
    boxes[joint]?.expandByPoint(point);
  }
  return source.listJoints().flatMap((jointNode, joint) => {
    const box = boxes[joint] as Box3;
    const rest = new Matrix4().fromArray(jointNode.getWorldMatrix()).premultiply(intoNode);
    return box.isEmpty() ? [] : { joint, box, rest };
  });
}

/** Says how the meshes of one model bend. Those that share a skin in the file share it here. */
export class ModelDeformations {
  private readonly skins = new Map<ModelSkin, Skin>();

  constructor(private readonly ids: ReadonlyMap<Node, string>) {}

  of(node: Node, primitive: Primitive): Deformation | undefined {
    const source = node.getSkin();
    const isWhole = source?.listJoints().length && source.listJoints().every((joint) => this.ids.has(joint));
    const skin = source && isWhole && primitive.getAttribute("JOINTS_0") ? this.skinOf(source) : undefined;
    const morphs = morphsOf(node);
    // A skin with a joint that is not placed stays in its rest pose.
    if (strokeOf(primitive) || (source ? !skin : !morphs)) return undefined;
    const geometry = geometryOf(primitive, (plain) => {
      addMorphAttributes(plain, primitive);
      if (skin) addSkinAttributes(plain, primitive, skin.joints.length);
    });
    return { geometry, skin, morphs, reach: source && skin ? reachOf(geometry, node, source, skin) : [] };
  }

  private skinOf(source: ModelSkin): Skin {
    const known = this.skins.get(source);
    if (known) return known;
    const binds = source.getInverseBindMatrices();
    const skin = {
      joints: source.listJoints().map((joint) => this.ids.get(joint) as string),
      inverseBinds: source
        .listJoints()
        .map((_joint, at) => (binds ? new Matrix4().fromArray(floatsOf(binds), at * 16) : new Matrix4())),
    };
    this.skins.set(source, skin);
    return skin;
  }
}
