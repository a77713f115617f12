// A reader skips an optional extension that it does not know. What is changed here would make it refuse the file.
import { type Document, Material, Primitive, type Texture } from "@gltf-transform/core";
import type { GltfOutput } from "../../project/index.ts";
import { listNames } from "./list-names.ts";
import type { Preset } from "./presets.ts";

const IMAGE_KINDS = [
  { extension: "EXT_texture_webp", mimeType: "image/webp", title: "WebP" },
  { extension: "EXT_texture_avif", mimeType: "image/avif", title: "AVIF" },
  { extension: "KHR_texture_basisu", mimeType: "image/ktx2", title: "KTX2" },
] as const;

const { LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

/** A model's image often has no name, and is then known by its material. */
function nameOf(texture: Texture): string {
  const material = texture.listParents().find((parent) => parent instanceof Material);
  return texture.getName() || `an image of ${material?.getName() || "a model"}`;
}

function leaveOutUnreadImages({ document, reader }: GltfOutput): string[] {
  const root = document.getRoot();
  return IMAGE_KINDS.flatMap(({ extension, mimeType, title }) => {
    const textures = root.listTextures().filter((texture) => texture.getMimeType() === mimeType);
    if (textures.length === 0 || reader.reads(extension)) return [];
    const names = listNames(textures.map(nameOf));
    for (const texture of textures) texture.dispose();
    root
      .listExtensionsUsed()
      .find(({ extensionName }) => extensionName === extension)
      ?.dispose();
    return `${reader.title} may refuse a file with ${title} images, so these are left out: ${names}. Save them as PNG or JPEG.`;
  });
}

/** The places, among a primitive's corners, of the corners of its plain form. */
function plainOrder(mode: number, count: number): number[] {
  if (mode === LINE_LOOP) return [...Array(count).keys(), 0];
  return Array.from({ length: count - 2 }, (_, at) =>
    mode === TRIANGLE_FAN ? [at + 1, at + 2, 0] : [at, at + 1 + (at % 2), at + 2 - (at % 2)],
  ).flat();
}

function makePlain(primitive: Primitive, document: Document): void {
  const mode = primitive.getMode();
  if (mode !== LINE_LOOP && mode !== TRIANGLE_STRIP && mode !== TRIANGLE_FAN) return;
  const before = primitive.getIndices();
  const count = (before ?? primitive.getAttribute("POSITION"))?.getCount() ?? 0;
  const corners = Uint32Array.from(plainOrder(mode, count), (at) => before?.getScalar(at) ?? at);
  if (corners.length === 0) return;
  const indices = document.createAccessor("", document.getRoot().listBuffers()[0]).setArray(corners);
  primitive.setIndices(indices).setMode((mode === LINE_LOOP ? LINE_STRIP : TRIANGLES) as typeof mode);
  // Only the root is left to hold it.
  if (before?.listParents().length === 1) before.dispose();
}

export function fitToReader(output: GltfOutput & { readonly reader: Preset }): void {
  const { document, reader } = output;
  for (const loss of leaveOutUnreadImages(output)) output.warn(loss);
  if (!reader.needsPlainTopology) return;
  for (const mesh of document.getRoot().listMeshes())
    for (const primitive of mesh.listPrimitives()) makePlain(primitive, document);
}
