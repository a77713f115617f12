import { Document, type Material } from "@gltf-transform/core";
import {
  ClampToEdgeWrapping,
  type Color,
  type Group,
  Loader,
  LoadingManager,
  type Mesh,
  type MeshPhongMaterial,
  Texture,
} from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import type { Bytes, DecodeContext } from "./decode-context.ts";
import { writeClips } from "./fbx-clips.ts";
import { checkFbx, fbxTextureNames, isBinaryFbx, lastNameOf } from "./fbx-file.ts";
import { FbxNodes } from "./fbx-nodes.ts";
import { decodeDataUri, isDataUri } from "./gltf-uris.ts";
import { applySettings } from "./model-settings.ts";
import { modelText } from "./model-text.ts";
import type { Surface, SurfaceMap } from "./surface.ts";
import { coverMissingCoordinates, SurfaceMaterials } from "./surface-materials.ts";

/** Takes the place of three's texture loader, which would need a page and would fetch whatever a file names. */
class TextureNames extends Loader {
  readonly names = new Map<Texture, string>();

  override load(name: string): Texture {
    const texture = new Texture();
    this.names.set(texture, name);
    return texture;
  }
}

/** Three's loader reads the window's size for each camera, and tells the console what it leaves out. */
function parse({ bytes, lose }: DecodeContext, textures: TextureNames): { root: Group; isZUp: boolean } {
  let isZUp = false;
  const { warn } = console;
  const hasWindow = "window" in globalThis;
  if (!hasWindow) Object.assign(globalThis, { window: { innerWidth: 16, innerHeight: 9 } });
  console.warn = (message: unknown, detail: unknown) => {
    const text = String(message).replace(/^(THREE\.)?FBXLoader: /, "");
    if (/Z-UP/.test(text)) isZUp = true;
    else if (/map is not supported/.test(text)) lose(`its ${detail} map is left out`);
    else if (/skinning weights/.test(text)) lose("only the four strongest joints of each vertex are kept");
    else if (/multiple layers|layered textures/.test(text))
      lose("only the first layer of a clip or a texture is kept");
  };
  try {
    // Its reader of text goes by tabs at the start of a line, and by one kind of line end.
    const content = isBinaryFbx(bytes)
      ? bytes.slice()
      : new TextEncoder().encode(modelText(bytes).replace(/\r\n?/g, "\n"));
    const root = new FBXLoader(new LoadingManager().addHandler(/(?:)/, textures)).parse(content.buffer, "");
    // It stands a Z-up file up by overwriting the root's rotation, which may be a node's own. The matrix still has that.
    if (isZUp) root.matrix.decompose(root.position, root.quaternion, root.scale);
    return { root, isZUp };
  } finally {
    console.warn = warn;
    if (!hasWindow) Reflect.deleteProperty(globalThis, "window");
  }
}

/** The loader hands embedded images over as URLs of this process's own memory. */
async function readEmbedded(path: string, names: Iterable<string>): Promise<Map<string, Bytes>> {
  const images = new Map<string, Bytes>();
  for (const name of new Set(names)) {
    if (isDataUri(name)) images.set(name, decodeDataUri(path, name));
    if (!name.startsWith("blob:")) continue;
    images.set(name, new Uint8Array(await (await fetch(name)).arrayBuffer()));
    URL.revokeObjectURL(name);
  }
  return images;
}

function surfaceOf(
  material: MeshPhongMaterial,
  mapOf: (texture: Texture | null) => SurfaceMap | undefined,
): Surface {
  // The loader takes colours for sRGB, but the programs that write them mean linear ones.
  const asWritten = (color: Color | undefined): number[] | undefined =>
    color?.clone().convertLinearToSRGB().toArray();
  const others = {
    bump: material.bumpMap,
    specular: material.specularMap,
    reflection: material.envMap,
    displacement: material.displacementMap,
    occlusion: material.aoMap,
  };
  return {
    name: material.name === Loader.DEFAULT_MATERIAL_NAME ? "" : material.name,
    color: asWritten(material.color),
    emissive: asWritten(material.emissive)?.map((value) => value * material.emissiveIntensity),
    opacity: material.opacity,
    shininess: material.shininess,
    alphaFile: mapOf(material.alphaMap)?.file,
    maps: {
      color: mapOf(material.map),
      emissive: mapOf(material.emissiveMap),
      normal: mapOf(material.normalMap),
    },
    otherMaps: Object.entries(others).flatMap(([kind, map]) => (map ? [kind] : [])),
  };
}

async function readMaterials(
  root: Group,
  { names }: TextureNames,
  document: Document,
  context: DecodeContext,
): Promise<Map<object, Material>> {
  const embedded = await readEmbedded(context.path, names.values());
  const written = fbxTextureNames(context.bytes);
  const embeddedNames = [...embedded.keys()];
  const mapOf = (texture: Texture | null): SurfaceMap | undefined => {
    const name = texture && names.get(texture);
    if (!texture || !name) return undefined;
    // The loader keeps only the last name of a Windows path.
    const file = embedded.has(name)
      ? `image ${embeddedNames.indexOf(name) + 1}`
      : (written.find((path) => path === name) ?? written.find((path) => lastNameOf(path) === name) ?? name);
    const placing = { scale: texture.repeat.toArray(), offset: texture.offset.toArray() };
    return { file, embedded: embedded.get(name), ...placing, clamped: texture.wrapS === ClampToEdgeWrapping };
  };
  const sources = new Set<MeshPhongMaterial>();
  root.traverse((object) => {
    for (const material of [(object as Mesh).material ?? []].flat())
      sources.add(material as MeshPhongMaterial);
  });
  const maker = new SurfaceMaterials(document, context);
  const materials = new Map<object, Material>();
  for (const source of sources) materials.set(source, await maker.create(surfaceOf(source, mapOf)));
  return materials;
}

export async function decodeFbx(context: DecodeContext): Promise<Document> {
  checkFbx(context.path, context.bytes);
  const textures = new TextureNames();
  const { root, isZUp } = parse(context, textures);
  context.report(0.5);
  const document = new Document();
  const nodes = new FbxNodes(document, await readMaterials(root, textures, document, context), context.lose);
  // Where a file's one top node is empty, the loader gives that node for the root.
  const isOwnRoot = "ID" in root;
  const top = nodes.write(isOwnRoot ? [root] : root.children);
  const scene = document.createScene();
  for (const node of top) scene.addChild(node);
  context.report(0.7);
  writeClips(document, root.animations, nodes.byName);
  coverMissingCoordinates(document);
  const centimetres = Number(root.userData.unitScaleFactor) || 1;
  applySettings(document, top, {
    scale: centimetres / 100,
    upAxis: isZUp ? "z" : "y",
  });
  return document;
}
