import { type Document, GLB_BUFFER, type GLTF, type JSONDocument } from "@gltf-transform/core";
import { Matrix4, Quaternion } from "three";
import { messageOf, UserError } from "../../plugin/index.ts";
import { type FileSystem, folderOf, joinPath, refuseLfsPointer } from "../../project/index.ts";
import { composeLocal, decomposeNear, poseOf } from "../../scene/index.ts";
import { loadDecoders } from "./decoders.ts";
import { type GltfContainer, openContainer } from "./gltf-container.ts";
import { createIO, isKnownExtension } from "./gltf-io.ts";
import { checkStructure } from "./gltf-structure.ts";
import { decodeDataUri, isDataUri, relativePathOf, urisOf } from "./gltf-uris.ts";
import { buildTemplate, type ModelTemplate } from "./model-template.ts";
import { simplifyModel } from "./simplify-model.ts";

type Resources = JSONDocument["resources"];

/** Stands for a camera with no far plane, which the library would cut off at 100 m. */
const UNLIMITED_FAR = 1e6;

/** Reads a .glb or .gltf file whole, or throws a UserError that names the file and the cause. */
export async function readModel(path: string, files: FileSystem): Promise<ModelTemplate> {
  const file = await files.read(path);
  if (!file) throw new UserError(`${path} is missing. Put it back or import it again.`);
  const container = openContainer(path, file.bytes);
  const losses = new Set<string>();
  const lose = (what: string): void => void losses.add(`${path}: ${what}.`);
  try {
    const document = await decode(path, container, files, lose);
    simplifyModel(document, lose);
    return { ...buildTemplate(document, lose), path, losses: [...losses] };
  } catch (error) {
    if (error instanceof UserError) throw error;
    // The library trips over a missing part with an error that only speaks of its own code.
    const cause =
      error instanceof TypeError ? "a part that glTF requires is missing or of the wrong type" : error;
    throw new UserError(`${path} is damaged: ${messageOf(cause).replace(/\.$/, "")}.`, { cause: error });
  }
}

async function decode(
  path: string,
  container: GltfContainer,
  files: FileSystem,
  lose: (what: string) => void,
): Promise<Document> {
  const { json } = container;
  const required = json.extensionsRequired ?? [];
  const unreadable = required.find((name) => !isKnownExtension(name));
  if (unreadable) {
    throw new UserError(
      `${path} needs the extension ${unreadable}, which Plinth can't read. Export it without.`,
    );
  }
  json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), ...required])];
  const unknown = json.extensionsUsed.filter((name) => !isKnownExtension(name));
  if (unknown.length > 0) lose(`the data of ${unknown.join(", ")} is left out`);

  checkStructure(json);
  const resources = await readResources(path, container, files);
  checkBufferLengths(path, json, resources);
  for (const node of json.nodes ?? []) replaceMatrix(node, lose);
  for (const { perspective } of json.cameras ?? []) if (perspective) perspective.zfar ??= UNLIMITED_FAR;
  const decoders = await loadDecoders(json.extensionsUsed).catch((error: unknown) => {
    throw new UserError(`${path} is compressed, and its decoder did not load: ${messageOf(error)}`);
  });
  return createIO().registerDependencies(decoders).readJSON({ json, resources });
}

async function readResources(
  path: string,
  { json, binary }: GltfContainer,
  files: FileSystem,
): Promise<Resources> {
  const read = async (uri: string): Promise<[string, Uint8Array<ArrayBuffer>]> => [
    uri,
    isDataUri(uri) ? decodeDataUri(path, uri) : await readSideFile(path, relativePathOf(path, uri), files),
  ];
  const resources = Object.fromEntries(await Promise.all(urisOf(json).map(read)));
  return binary ? { ...resources, [GLB_BUFFER]: binary } : resources;
}

async function readSideFile(
  model: string,
  relative: string,
  files: FileSystem,
): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const path = joinPath(folderOf(model), relative);
    const file = await files.read(path);
    if (!file) throw new UserError(`${path} is missing. Put it back or import the model again.`);
    refuseLfsPointer(path, file.bytes);
    return file.bytes;
  } catch (error) {
    throw new UserError(`${model} needs another file. ${messageOf(error)}`, { cause: error });
  }
}

function checkBufferLengths(path: string, { buffers = [] }: GLTF.IGLTF, resources: Resources): void {
  for (const { uri, byteLength, extensions } of buffers) {
    // Meshopt declares a buffer for the decoded data, which no file holds.
    if (!uri && extensions?.EXT_meshopt_compression) continue;
    const length = resources[uri || GLB_BUFFER]?.length ?? 0;
    if (length >= byteLength) continue;
    const what = uri && !isDataUri(uri) ? relativePathOf(path, uri) : "its binary data";
    throw new UserError(
      `${path} is truncated: ${what} has ${length} bytes and needs ${byteLength}. Export or download it again.`,
    );
  }
}

/** The library's own decomposition gives NaN for a matrix that scales an axis to nothing. */
function replaceMatrix(node: GLTF.INode, lose: (what: string) => void): void {
  const { matrix } = node;
  if (!matrix) return;
  if (matrix.length !== 16 || !matrix.every(Number.isFinite)) throw new Error("a matrix is not 16 numbers");
  const { pose, exact } = decomposeNear(new Matrix4().fromArray(matrix), poseOf({}));
  if (!exact) lose("a node is sheared, which glTF does not allow, and has been straightened");
  node.translation = matrix.slice(12, 15);
  node.rotation = new Quaternion().setFromRotationMatrix(composeLocal({ rotation: pose.rotation })).toArray();
  node.scale = [...pose.scale];
  delete node.matrix;
}
