import type { Document, Material, Node } from "@gltf-transform/core";
import type { JsonObject, ResourceRecord } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { AssetReader, EmbeddedMaterial, MeshPart, Template } from "../scene/index.ts";

/** The glTF file that an export is building. It has one buffer. */
export interface GltfOutput {
  readonly document: Document;
  /** An asset that is read here and turns out to be missing or broken is listed. */
  readonly assets: AssetReader;
  /** Lists something that the file can't carry. A message that repeats is listed once. */
  warn(message: string): void;
  /** Gives a node plain geometry. Equal parts share one mesh. */
  addParts(target: Node, parts: readonly MeshPart[]): void;
  /** A glTF node holds one light and one camera. This makes a child to hold another. */
  addHolder(target: Node, name: string): Node;
}

/** Says what one component is in glTF. Its values go into `extras`, and its parts into a mesh, in any case. */
export interface GltfComponentWriter {
  readonly component: string;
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
  /** Called once for each material, where null is the default one. Undefined leaves it to other writers. */
  write(source: ResourceRecord | EmbeddedMaterial | null, output: GltfOutput): Material | undefined;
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
