// The heavy half of loading a model, which runs in a Worker where there is one. Whatever the format, it gives
// plain glTF, since that can cross to the page and is quick to read there.
import { type Document, Format, type JSONDocument, VertexLayout } from "@gltf-transform/core";
import { hasSuffix } from "../../project/index.ts";
import { asModelError, type Bytes, type DecodeContext, type DecodeLink } from "./decode-context.ts";
import { decodeGltf } from "./decode-gltf.ts";
import { COMPRESSIONS } from "./decoders.ts";
import { createIO } from "./gltf-io.ts";
import { simplifyModel } from "./simplify-model.ts";

export interface DecodeJob {
  readonly path: string;
  readonly bytes: Bytes;
}

export interface DecodedModel {
  /** Undefined for a glTF file that the library can read but not write, such as one that uses an accessor in two ways. */
  readonly plain: JSONDocument | undefined;
  readonly losses: readonly string[];
}

async function decodeByFormat(context: DecodeContext): Promise<Document> {
  if (hasSuffix(context.path, ".obj")) return (await import("./decode-obj.ts")).decodeObj(context);
  if (hasSuffix(context.path, ".stl")) return (await import("./decode-stl.ts")).decodeStl(context);
  if (hasSuffix(context.path, ".fbx")) return (await import("./decode-fbx.ts")).decodeFbx(context);
  return decodeGltf(context);
}

export async function decodeModel(job: DecodeJob, link: DecodeLink): Promise<DecodedModel> {
  const losses: string[] = [];
  const lose = (what: string): void => void losses.push(what);
  try {
    link.report(0.05);
    const document = await decodeByFormat({ ...job, ...link, lose });
    link.report(0.8);
    simplifyModel(document, lose);
    link.report(0.9);
    return { plain: await writePlain(document).catch(() => undefined), losses };
  } catch (error) {
    throw asModelError(job.path, error);
  }
}

async function writePlain(document: Document): Promise<JSONDocument> {
  const root = document.getRoot();
  for (const extension of root.listExtensionsUsed())
    if (COMPRESSIONS.includes(extension.extensionName)) extension.dispose();
  for (const buffer of root.listBuffers()) buffer.dispose();
  const buffer = document.createBuffer();
  for (const accessor of root.listAccessors()) accessor.setBuffer(buffer);
  const io = createIO().setVertexLayout(VertexLayout.SEPARATE);
  const plain = await io.writeJSON(document, { format: Format.GLB });
  // The writer drops values that are near their defaults, which a parent's scale may well magnify.
  for (const [index, node] of root.listNodes().entries()) {
    const pose = { translation: node.getTranslation(), rotation: node.getRotation(), scale: node.getScale() };
    Object.assign(plain.json.nodes?.[index] ?? {}, pose);
  }
  return plain;
}
