import type { Document, Material, Node, Primitive } from "@gltf-transform/core";
import type { Vector3 } from "three";
import type { Json, JsonObject, ResourceRecord, Vec3 } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type {
  AssetReader,
  EmbeddedMaterial,
  MaterialSource,
  MeshPart,
  Scene,
  Template,
} from "../scene/index.ts";

export * from "./gltf-transforms.ts";

/** The program that an export is meant for. */
export interface GltfReader {
  readonly title: string;
  /** Whether it reads a glTF extension with no add-on. */
  reads(extension: string): boolean;
  /** Set if its materials can be relied on to follow a second set of texture coordinates. */
  readonly hasSecondUvs: boolean;
}

/** The directions in the world along which texture coordinates grow by one a metre. */
export type ProjectionPlane = readonly [across: Vec3, down: Vec3];

/** Texture coordinates that follow from where a surface is in the world. */
export interface GltfProjection {
  /** The set that they are written to. The first takes the place of the surface's own. */
  readonly set: 0 | 1;
  /** Gives one object for each plane, so that triangles on one plane can share their corners. */
  planeFacing(normal: Vector3): ProjectionPlane;
  /** Set for a pattern that only marks lengths: the metres after which it repeats along every axis. */
  readonly period?: number;
}

/** Many copies of one mesh. The arrays have 3, 4 and 3 numbers for each. */
export interface GltfCopies {
  readonly name: string;
  readonly parts: readonly MeshPart[];
  readonly translations: Float32Array;
  readonly rotations: Float32Array;
  readonly scales: Float32Array;
}

/** The glTF file that an export is building. It has one buffer. */
export interface GltfOutput {
  readonly document: Document;
  readonly reader: GltfReader;
  /** An asset that is read here and turns out to be missing or broken is listed. */
  readonly assets: AssetReader;
  /** Lists something that the file can't carry. A message that repeats is listed once. */
  warn(message: string): void;
  /** Lists something that is missing or broken, which makes the export incomplete. */
  fail(message: string): void;
  /** They become children of a new node under the target, or its GPU instances if the reader takes those. */
  addCopies(target: Node, copies: GltfCopies): void;
  /** Gives a node plain geometry. Equal parts share one mesh. */
  addParts(target: Node, parts: readonly MeshPart[]): void;
  /** Gives a material to a primitive that plain geometry can't stand for, and that `user` will hold. */
  dress(primitive: Primitive, material: MaterialSource, user: Node): void;
  /**
   * Multiplies the vertex colours of a node's mesh, and of no other node's. It takes linear red, green and blue for
   * each corner of each triangle, in the order of the node's parts. False if the mesh has other triangles.
   */
  tint(target: Node, corners: Float32Array): boolean;
  /** A glTF node holds one light and one camera. This makes a child to hold another. */
  addHolder(target: Node, name: string): Node;
  /** For what can't be had at once. The file is written when all such work is done. */
  beforeWriting(work: () => Promise<unknown>): void;
  /** Gives projected texture coordinates to all parts that have this material. */
  project(material: Material, projection: GltfProjection): void;
}

/** Says what one component is in glTF. Its values go into `extras`, and its parts into a mesh, in any case. */
export interface GltfComponentWriter {
  readonly component: string;
  /** True if it gives a game no cause to move, hide or restyle the node, whose mesh may then be a GPU instance. */
  isPassive?(stored: JsonObject): boolean;
  write?(stored: JsonObject, target: Node, output: GltfOutput): void;
  /** Replaces the texture coordinates of one of the component's parts, which are to suit the part's size. */
  textureCoordinates?(stored: JsonObject, part: MeshPart): Float32Array<ArrayBuffer> | undefined;
}

export const gltfComponentWriters = defineExtensionPoint<GltfComponentWriter>(
  "glTF component writers",
  (writer) => writer.component,
);

export interface GltfMaterialWriter {
  readonly id: string;
  /** Asks for files that no field declares. Those that fields do declare have loaded by then. */
  load?(resource: ResourceRecord, assets: AssetReader): void;
  /** Called once for each material, where null is the default one. Undefined leaves it to other writers. */
  write(
    source: ResourceRecord | EmbeddedMaterial | null,
    output: GltfOutput,
    name: string,
  ): Material | undefined;
}

export const gltfMaterialWriters = defineExtensionPoint<GltfMaterialWriter>(
  "glTF material writers",
  (writer) => writer.id,
);

export interface ExportedInstance {
  readonly name: string;
  readonly template: Template;
  /** By inner id, already named and placed. Hidden nodes are not among them. */
  readonly nodes: ReadonlyMap<string, Node>;
  /** The parts of those nodes whose components change what the file gives them, such as its materials. */
  readonly reworked: ReadonlyMap<Node, readonly MeshPart[]>;
}

/** Carries more of a placed file than its parts can say, such as skins and animations. */
export interface GltfInstanceWriter {
  readonly id: string;
  /** Gives the nodes their meshes too. False leaves the instance to other writers. */
  write(instance: ExportedInstance, output: GltfOutput): boolean;
}

export const gltfInstanceWriters = defineExtensionPoint<GltfInstanceWriter>(
  "glTF instance writers",
  (writer) => writer.id,
);

/** Runs when all nodes are filled. `nodes` has them by id, without the hidden ones. */
export type GltfSceneStep = (nodes: ReadonlyMap<string, Node>, output: GltfOutput) => void;

/** Carries what no one component can say, such as which body a collider is a part of. */
export interface GltfSceneWriter {
  readonly id: string;
  /**
   * Asks for the files that it will need, and awaits `loaded`. It gives any values that refer to resources which the
   * scene's own records don't.
   */
  load?(scene: Scene, loaded: () => Promise<void>): Promise<readonly Json[]>;
  /** Takes all that it needs from the scene at once, as edits go on during a long export. */
  prepare?(scene: Scene, reader: GltfReader): GltfSceneStep | undefined;
}

export const gltfSceneWriters = defineExtensionPoint<GltfSceneWriter>(
  "glTF scene writers",
  (writer) => writer.id,
);
