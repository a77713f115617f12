import {
  Document,
  type Extension,
  Format,
  GLB_BUFFER,
  Logger,
  type Material,
  type Node,
  type Primitive,
  type Scene,
  WebIO,
} from "@gltf-transform/core";
import { Euler, MathUtils, Quaternion } from "three";
import {
  componentTypes,
  findMisfits,
  type JsonObject,
  type NodeRecord,
  type Vec3,
} from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";
import {
  type GltfCopies,
  type GltfOutput,
  type GltfProjection,
  type GltfSceneStep,
  gltfComponentWriters,
  gltfInstanceWriters,
} from "../../project/index.ts";
import {
  type AssetReader,
  type CombinedParts,
  type MaterialSource,
  type MeshPart,
  meshSources,
  NO_PARTS,
  PLACEHOLDER_BITMAP,
  PLACEHOLDER_PARTS,
  poseOf,
  reworkedParts,
  type Template,
} from "../../scene/index.ts";
import { placeCopies } from "./copied-meshes.ts";
import { ExportMaterials } from "./export-materials.ts";
import { nodeExtras, sceneExtras } from "./extras.ts";
import { fitToReader } from "./fit-to-reader.ts";
import { GlbFile } from "./glb-file.ts";
import { handledNodes } from "./handled-nodes.ts";
import { instanceRepeats } from "./instance-repeats.ts";
import { NodePlaces } from "./node-places.ts";
import { PlainMeshes } from "./plain-meshes.ts";
import type { Preset } from "./presets.ts";
import { readerLosses } from "./reader-losses.ts";
import type { SceneSnapshot, SnapshotNode } from "./scene-snapshot.ts";
import { addMissingCoordinates, coordinateSetsOf } from "./texture-coordinates.ts";
import { tintModelMesh } from "./tinted-meshes.ts";

const { DEG2RAD } = MathUtils;
const euler = new Euler();
const quaternion = new Quaternion();

/** Rounded, so that the error of a rotation does not give each node a mesh of its own. */
function worldSizeOf({ size, picture }: MeshPart, holder: Node): Vec3 | undefined {
  if (!size || picture) return undefined;
  const scale = holder.getWorldScale();
  const along = (axis: 0 | 1 | 2): number => Number(Math.abs(size[axis] * scale[axis]).toPrecision(6));
  return [along(0), along(1), along(2)];
}

/** Builds one glTF file. All nodes are added first, since a skin may name a node that comes later, then filled. */
export class GltfBuilder implements GltfOutput {
  readonly document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  readonly warnings = new Set<string>();
  readonly assets: AssetReader;
  /** False once something that the scene refers to has turned out to be missing or broken. */
  complete = true;
  private readonly scene: Scene;
  private readonly targets: Node[] = [];
  private readonly targetsById = new Map<string, Node>();
  private readonly records = new Map<Node, NodeRecord>();
  private readonly projections = new Map<Material | undefined, GltfProjection>();
  private readonly lastWork: (() => Promise<unknown>)[] = [];
  private readonly copies = new Map<Node, GltfCopies>();
  private readonly meshes = new PlainMeshes();
  private readonly materials: ExportMaterials;

  constructor(
    private readonly registry: Registry,
    assets: AssetReader,
    private readonly snapshot: SceneSnapshot,
    name: string,
    readonly reader: Preset,
  ) {
    const { resources, space } = snapshot;
    this.assets = {
      stateOf: (type, reference) => {
        const state = assets.stateOf(type, reference);
        if (state.status === "ready") return state;
        const problem =
          state.status === "failed"
            ? state.message
            : `${reference.path ?? reference.asset} had not finished loading.`;
        this.fail(`${problem} The nodes that use it are exported without it.`);
        return state;
      },
    };
    if (space === "2d")
      this.warn(
        "glTF has no pixels: each pixel of this 2D scene is one unit, which viewers take for a metre.",
      );
    this.document.createBuffer();
    this.scene = this.document.createScene(name).setExtras(sceneExtras(registry, resources, space));
    this.document.getRoot().setDefaultScene(this.scene).getAsset().generator = "Plinth";
    this.materials = new ExportMaterials(registry, resources, this);
  }

  warn(message: string): void {
    this.warnings.add(message);
  }

  fail(message: string): void {
    this.complete = false;
    this.warn(message);
  }

  addHolder(target: Node, name: string): Node {
    const holder = this.document.createNode(`${target.getName()} ${name}`);
    target.addChild(holder);
    return holder;
  }

  addCopies(target: Node, copies: GltfCopies): void {
    const holder = this.addHolder(target, copies.name);
    this.addParts(holder, copies.parts);
    this.copies.set(holder, copies);
  }

  beforeWriting(work: () => Promise<unknown>): void {
    this.lastWork.push(work);
  }

  project(material: Material, projection: GltfProjection): void {
    this.projections.set(material, projection);
  }

  addParts(
    target: Node,
    parts: readonly MeshPart[],
    uvsOf?: (part: MeshPart) => Float32Array | undefined,
  ): void {
    if (parts.length === 0) return;
    const holder = target.getMesh() ? this.addHolder(target, "Mesh") : target;
    for (const part of parts) {
      const material = this.materials.of(part.material, target.getName());
      const projection = this.projections.get(material);
      const followsSurface = coordinateSetsOf(material).some((set) => set !== projection?.set);
      // The editor tiles a texture by the world's metres, so a scaled node's coordinates grow with it.
      const tiledSize = followsSurface ? worldSizeOf(part, holder) : undefined;
      const textureCoordinates = (): Float32Array | undefined =>
        uvsOf?.(tiledSize ? { ...part, size: tiledSize } : part);
      this.meshes.add(holder, { part, material, projection, followsSurface, tiledSize, textureCoordinates });
    }
  }

  dress(primitive: Primitive, source: MaterialSource, user: Node): void {
    const material = this.materials.of(source, user.getName());
    addMissingCoordinates(this.document, primitive.setMaterial(material ?? null));
    if (this.projections.has(material))
      this.warn(
        `The grid or triplanar textures on "${user.getName()}" follow its own texture coordinates, as its mesh bends or is not plain triangles.`,
      );
  }

  tint(target: Node, corners: Float32Array): boolean {
    return target.getMesh()
      ? tintModelMesh(this.document, target, corners)
      : this.meshes.tint(target, corners);
  }

  addNode({ record, name, parent }: SnapshotNode): void {
    const { position, rotation, scale } = poseOf(record);
    euler.set(rotation[0] * DEG2RAD, rotation[1] * DEG2RAD, rotation[2] * DEG2RAD, "YXZ");
    const target = this.document
      .createNode(name)
      .setTranslation([...position])
      .setRotation(quaternion.setFromEuler(euler).toArray())
      .setScale([...scale])
      .setExtras(nodeExtras(this.registry, record));
    (parent === undefined ? this.scene : (this.targets[parent] as Node)).addChild(target);
    this.targets.push(target);
    this.targetsById.set(record.id, target);
    if (record.components) this.records.set(target, record);
  }

  /** In tree order, so that a model's nodes have their meshes before an override's components add more. */
  fillNode(node: SnapshotNode, index: number): void {
    const { record, instance, combined } = node;
    if (instance?.status === "ready") this.fillInstance(node, instance.content);
    else if (instance?.status === "failed")
      this.fail(`${instance.message} Its instances are exported empty.`);
    else if (instance) this.fail(`${node.name} had not finished loading, and is exported empty.`);
    for (const component of Object.keys(record.components ?? {}).sort()) {
      this.fillComponent(
        this.targets[index] as Node,
        component,
        record.components?.[component] ?? {},
        combined,
      );
    }
  }

  runSceneStep(step: GltfSceneStep): void {
    step(this.targetsById, this);
  }

  async toBytes(): Promise<Uint8Array<ArrayBuffer>> {
    for (const work of this.lastWork) await work();
    fitToReader(this);
    const file = await this.writeDocument();
    const places = new NodePlaces(file.json);
    const warn = this.warn.bind(this);
    this.meshes.joinTo(file, this.document, places, warn);
    // The scene's nodes were made first, so their places in the snapshot are their places in the file.
    if (this.reader.instancesRepeats)
      instanceRepeats(file, places, handledNodes(this.registry, this.snapshot), warn);
    for (const loss of readerLosses(file.json, this.reader)) this.warn(loss);
    const written = this.document.getRoot().listNodes();
    placeCopies(file, written, this.copies, this.reader.instancesRepeats === true, warn);
    return file.toBytes();
  }

  private async writeDocument(): Promise<GlbFile> {
    const used = this.document.getRoot().listExtensionsUsed();
    const kinds = used.map((extension) => extension.constructor as typeof Extension);
    const io = new WebIO().setLogger(this.document.getLogger()).registerExtensions(kinds);
    const { json, resources } = await io.writeJSON(this.document, { format: Format.GLB });
    // glTF allows no empty list, and the library leaves one here.
    for (const scene of json.scenes ?? [])
      if (scene.nodes.length === 0) Reflect.deleteProperty(scene, "nodes");
    return new GlbFile(json, resources[GLB_BUFFER]);
  }

  private fillInstance({ record, name }: SnapshotNode, template: Template): void {
    const nodes = new Map<string, Node>();
    const reworked = new Map<Node, readonly MeshPart[]>();
    for (const [innerId, { parts = NO_PARTS }] of template.nodes) {
      const target = this.targetsById.get(`${record.id}/${innerId}`);
      if (!target) continue;
      nodes.set(innerId, target);
      const changed = reworkedParts(this.registry, parts, this.records.get(target)?.components);
      if (changed !== parts) reworked.set(target, changed);
    }
    const writers = this.registry.all(gltfInstanceWriters);
    if (writers.findLast((writer) => writer.write({ name, template, nodes, reworked }, this))) return;
    for (const [innerId, target] of nodes)
      this.addParts(target, reworked.get(target) ?? template.nodes.get(innerId)?.parts ?? []);
  }

  private fillComponent(
    target: Node,
    component: string,
    stored: JsonObject,
    combined: CombinedParts | undefined,
  ): void {
    const schema = this.registry.find(componentTypes, component);
    if (schema)
      findMisfits(schema, stored, undefined, (misfit) => this.warn(`${misfit}, so its default is exported.`));
    const writer = this.registry.find(gltfComponentWriters, component);
    const parts =
      combined?.component === component
        ? combined.parts
        : (this.registry.find(meshSources, component)?.parts(stored, this.assets) ?? []);
    if (parts === PLACEHOLDER_PARTS)
      this.fail(`The ${component} of "${target.getName()}" can't be read, and is exported without geometry.`);
    const real =
      parts === PLACEHOLDER_PARTS
        ? []
        : parts.filter(({ picture, bulk }) => !bulk && picture?.bitmap !== PLACEHOLDER_BITMAP);
    this.addParts(target, real, (part) => writer?.textureCoordinates?.(stored, part));
    writer?.write?.(stored, target, this);
  }
}
