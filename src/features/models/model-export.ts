import type { Animation, Mesh, Node, Skin } from "@gltf-transform/core";
import type { InstancedMesh } from "@gltf-transform/extensions";
import { own, readValues } from "../../document/index.ts";
import type {
  ExportedInstance,
  GltfComponentWriter,
  GltfInstanceWriter,
  GltfMaterialWriter,
  GltfOutput,
} from "../../project/index.ts";
import { type MeshPart, StrokeGeometry } from "../../scene/index.ts";
import { expandInstances } from "./expand-instances.ts";
import { morphNamesOf } from "./model-deformations.ts";
import { isModelMaterial } from "./model-material.ts";
import { GPU_INSTANCING } from "./model-parts.ts";
import { isModelTemplate, type ModelNode, type ModelTemplate } from "./model-template.ts";
import { Morph } from "./morph.ts";
import { PropertyCopier } from "./property-copier.ts";
import { restWeightsOf } from "./rest-pose.ts";
import { restyledMesh } from "./restyled-mesh.ts";

/** What one export has copied from models so far. */
class ModelOutput {
  readonly copy: PropertyCopier["copy"];
  readonly clipNames = new Set<string>();

  constructor(output: GltfOutput) {
    this.copy = new PropertyCopier(output.document).copy;
  }
}

const modelOutputs = new WeakMap<GltfOutput, ModelOutput>();

function modelOutputOf(output: GltfOutput): ModelOutput {
  const found = modelOutputs.get(output) ?? new ModelOutput(output);
  modelOutputs.set(output, found);
  return found;
}

function isStroke({ geometry }: MeshPart): boolean {
  return geometry instanceof StrokeGeometry;
}

/** Whether the parts say all that there is to the node's mesh. Only then can its textures be projected. */
function isPlain({ source, parts }: ModelNode): boolean {
  const morphs = morphNamesOf(source).length > 0;
  return !(morphs || source.getSkin() || source.getExtension(GPU_INSTANCING) || parts.some(isStroke));
}

/** Writes one placed model. Meshes and keyframes are shared, while skins and clips name this instance's nodes. */
class InstanceExport {
  private readonly shared: ModelOutput;
  private readonly targets = new Map<Node, Node>();
  private readonly skins = new Map<Skin, Skin>();
  /** The nodes that got their rest pose in place of their mesh. */
  private readonly frozen = new Set<Node>();
  /** The nodes that hold the mesh of a node whose GPU instances were expanded. */
  private readonly copies = new Map<Node, Node[]>();

  constructor(
    private readonly instance: ExportedInstance,
    private readonly template: ModelTemplate,
    private readonly output: GltfOutput,
  ) {
    this.shared = modelOutputOf(output);
    for (const [id, { source }] of template.nodes) {
      const target = instance.nodes.get(id);
      if (target) this.targets.set(source, target);
    }
  }

  write(): void {
    for (const loss of this.template.losses) this.output.warn(loss);
    this.keepCopyright();
    for (const node of this.template.nodes.values()) {
      const target = this.targets.get(node.source);
      if (!target) continue;
      this.keepExtras(node.source, target);
      this.writeMesh(node, target);
    }
    this.writeOffstageTargets();
    for (const clip of this.template.document.getRoot().listAnimations()) this.writeClip(clip);
  }

  /** A clip may move the nodes of a scene that is not placed. They are written into no scene, so that it is kept. */
  private writeOffstageTargets(): void {
    const placed = new Set(Array.from(this.template.nodes.values(), ({ source }) => source));
    for (const channel of this.template.document
      .getRoot()
      .listAnimations()
      .flatMap((clip) => clip.listChannels())) {
      const source = channel.getTargetNode();
      if (!source || placed.has(source)) continue;
      const target = this.targets.get(source) ?? this.output.document.createNode(source.getName());
      this.targets.set(source, target.setMatrix(source.getMatrix()));
      const mesh = source.getMesh();
      if (mesh && channel.getTargetPath() === "weights") target.setMesh(this.shared.copy(mesh));
    }
  }

  private keepCopyright(): void {
    const { copyright } = this.template.document.getRoot().getAsset();
    const asset = this.output.document.getRoot().getAsset();
    if (!copyright || asset.copyright?.includes(copyright)) return;
    asset.copyright = asset.copyright ? `${asset.copyright}; ${copyright}` : String(copyright);
  }

  private keepExtras(source: Node, target: Node): void {
    const [theirs, ours] = [source.getExtras(), target.getExtras()];
    const replaced = Object.keys(ours).filter((key) => Object.hasOwn(theirs, key));
    for (const key of replaced)
      this.output.warn(`${this.template.path}: Plinth's "${key}" replaces its own in extras.`);
    if (typeof theirs === "object" && !Array.isArray(theirs)) target.setExtras({ ...theirs, ...ours });
    else this.output.warn(`${this.template.path}: extras that are not an object are left out.`);
  }

  private writeMesh(node: ModelNode, target: Node): void {
    const { source } = node;
    const mesh = source.getMesh();
    if (!mesh) return;
    const reworked = this.instance.reworked.get(target);
    const skin = source.getSkin();
    if (skin?.listJoints().some((joint) => !this.targets.has(joint))) {
      this.output.warn(
        `${this.instance.name}: a joint of "${target.getName()}" is hidden, so it is exported at rest, with no skin.`,
      );
      this.output.addParts(
        target,
        (reworked ?? node.parts).filter((part) => !isStroke(part)),
      );
      this.frozen.add(source);
    } else if (!reworked) this.placeMesh(source, target, this.shared.copy(mesh));
    else if (isPlain(node)) this.output.addParts(target, reworked);
    else this.placeMesh(source, target, restyledMesh(mesh, reworked, target, this.shared.copy, this.output));
  }

  private placeMesh(source: Node, target: Node, mesh: Mesh): void {
    const skin = source.getSkin();
    const instancing = source.getExtension<InstancedMesh>(GPU_INSTANCING);
    const expands = instancing && !this.output.reader.reads(GPU_INSTANCING);
    if (expands) this.copies.set(source, expandInstances(instancing, target, this.output));
    for (const holder of this.copies.get(source) ?? [target]) {
      holder.setMesh(mesh).setWeights(source.getWeights());
      if (skin) holder.setSkin(this.skinFor(skin));
    }
    if (instancing && !expands) target.setExtension(GPU_INSTANCING, this.shared.copy(instancing));
  }

  private skinFor(source: Skin): Skin {
    const known = this.skins.get(source);
    if (known) return known;
    const skin = this.output.document.createSkin(source.getName()).setExtras(source.getExtras());
    for (const joint of source.listJoints()) skin.addJoint(this.targets.get(joint) as Node);
    const [inverseBinds, skeleton] = [source.getInverseBindMatrices(), source.getSkeleton()];
    if (inverseBinds) skin.setInverseBindMatrices(this.shared.copy(inverseBinds));
    if (skeleton) skin.setSkeleton(this.targets.get(skeleton) ?? null);
    this.skins.set(source, skin);
    return skin;
  }

  private writeClip(source: Animation): void {
    const { document } = this.output;
    let clip: Animation | undefined;
    for (const channel of source.listChannels()) {
      const [node, path, keys] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
      const target = node && this.targets.get(node);
      if (!target || !path || !keys || (path === "weights" && this.frozen.has(node))) continue;
      clip ??= document.createAnimation(this.clipName(source.getName())).setExtras(source.getExtras());
      const sampler = this.shared.copy(keys);
      clip.addSampler(sampler);
      for (const moved of (path === "weights" && this.copies.get(node)) || [target])
        clip.addChannel(
          document.createAnimationChannel().setTargetNode(moved).setTargetPath(path).setSampler(sampler),
        );
    }
    if (clip) return;
    this.output.warn(
      `${this.instance.name}: the clip "${source.getName()}" moves nothing visible, and is left out.`,
    );
  }

  /** Engines look clips up by name, so a second "Walk" becomes "Walk (Guard 2)". */
  private clipName(wanted: string): string {
    const { clipNames } = this.shared;
    if (wanted === "") return wanted;
    let name = clipNames.has(wanted) ? `${wanted} (${this.instance.name})` : wanted;
    for (let number = 2; clipNames.has(name); number++) name = `${wanted} (${this.instance.name} ${number})`;
    clipNames.add(name);
    return name;
  }
}

export const modelInstanceWriter: GltfInstanceWriter = {
  id: "models",
  write(instance, output) {
    if (!isModelTemplate(instance.template)) return false;
    new InstanceExport(instance, instance.template, output).write();
    return true;
  },
};

export const modelMaterialWriter: GltfMaterialWriter = {
  id: "models",
  write(material, output) {
    if (!isModelMaterial(material)) return undefined;
    return material.source ? modelOutputOf(output).copy(material.source) : output.document.createMaterial();
  },
};

/** A node keeps the weights of its model unless the scene has set others. */
export const morphWriter: GltfComponentWriter = {
  component: Morph.name,
  isPassive: () => true,
  write(stored, target) {
    const { weights } = readValues(Morph, stored);
    const rest = morphNamesOf(target).map((_name, at) => restWeightsOf(target)[at] ?? 0);
    const set = morphNamesOf(target).map((name, at) => own(weights, name) ?? (rest[at] as number));
    if (set.some((weight, at) => weight !== rest[at])) target.setWeights(set);
  },
};
