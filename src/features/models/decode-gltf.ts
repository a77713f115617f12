import { type Document, GLB_BUFFER, type GLTF, type JSONDocument } from "@gltf-transform/core";
import { Matrix4, Quaternion } from "three";
import { messageOf, UserError } from "../../plugin/index.ts";
import { composeLocal, decomposeNear, poseOf } from "../../scene/index.ts";
import type { Bytes, DecodeContext } from "./decode-context.ts";
import { loadDecoders } from "./decoders.ts";
import { type GltfContainer, openContainer } from "./gltf-container.ts";
import { createIO, isKnownExtension } from "./gltf-io.ts";
import { checkStructure } from "./gltf-structure.ts";
import { decodeDataUri, isDataUri, pathOfUri, urisOf } from "./gltf-uris.ts";

type Resources = JSONDocument["resources"];

/** Stands for a camera with no far plane, which the library would cut off at 100 m. */
const UNLIMITED_FAR = 1e6;

export async function decodeGltf(
  context: DecodeContext,
  container = openContainer(context.path, context.bytes),
): Promise<Document> {
  const { path, lose } = context;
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
  const resources = await readResources(context, container);
  checkBufferLengths(path, json, resources);
  context.report(0.2);
  for (const node of json.nodes ?? []) replaceMatrix(node, lose);
  for (const { perspective } of json.cameras ?? []) if (perspective) perspective.zfar ??= UNLIMITED_FAR;
  const decoders = await loadDecoders(json.extensionsUsed).catch((error: unknown) => {
    throw new UserError(`${path} is compressed, and its decoder did not load: ${messageOf(error)}`);
  });
  return createIO().registerDependencies(decoders).readJSON({ json, resources });
}

async function readResources(
  { path, ask }: DecodeContext,
  { json, binary }: GltfContainer,
): Promise<Resources> {
  const resources: [string, Bytes | undefined][] = [[GLB_BUFFER, binary]];
  for (const uri of urisOf(json)) {
    resources.push([
      uri,
      isDataUri(uri) ? decodeDataUri(path, uri) : (await ask({ written: pathOfUri(uri) }))?.bytes,
    ]);
  }
  return Object.fromEntries(resources.filter((entry): entry is [string, Bytes] => entry[1] !== undefined));
}

function checkBufferLengths(path: string, { buffers = [] }: GLTF.IGLTF, resources: Resources): void {
  for (const { uri, byteLength, extensions } of buffers) {
    // Meshopt declares a buffer for the decoded data, which no file holds.
    if (!uri && extensions?.EXT_meshopt_compression) continue;
    const length = resources[uri || GLB_BUFFER]?.length ?? 0;
    if (length >= byteLength) continue;
    const what = uri && !isDataUri(uri) ? pathOfUri(uri) : "its binary data";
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
