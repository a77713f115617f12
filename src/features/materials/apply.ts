import {
  type AssetReference,
  componentTypes,
  isInlineReference,
  type ResourceReference,
  randomId,
  resourceTypeOfPath,
  type Transaction,
  valueAt,
} from "../../document/index.ts";
import { type Registry, UserError } from "../../plugin/index.ts";
import { hasSuffix, type Project, stemOf } from "../../project/index.ts";
import { FILE_RESOURCES, type Scene, type SceneNode, setNodeValue } from "../../scene/index.ts";
import type { EncodedImage } from "../images/schema.ts";
import {
  findOrAddResource,
  findResourceMaker,
  type ResourceMaker,
  type ResourceValues,
} from "../resources/commands.ts";
import { TEXTURE, TEXTURE_SUFFIXES } from "../textures/schema.ts";
import { Material } from "./schema.ts";

/** A material file, or the values of an inline material. */
type Paint = { readonly file: AssetReference } | { readonly inline: ResourceValues };

const isTexture = (path: string): boolean => TEXTURE_SUFFIXES.some((suffix) => hasSuffix(path, suffix));

export function canPaintWith(registry: Registry, path: string): boolean {
  const maker = findResourceMaker(registry, Material.name, path);
  return maker !== undefined || resourceTypeOfPath(registry, path)?.name === Material.name;
}

/** The id is what lists and exports call an inline material. */
export function readableId(path: string): string {
  return `${stemOf(path)
    .replace(/[^\w-]+/g, "_")
    .slice(0, 40)}-${randomId().slice(0, 4)}`;
}

/** The image's shorter side covers a metre, and its pixels stay square. */
function materialOfTexture(texture: AssetReference, { path, width, height }: EncodedImage): ResourceValues {
  const tilesAlong = (side: number): number =>
    Math.max(Number((Math.min(width, height) / side).toFixed(4)), 0.001);
  const baseMap = { texture, ...(width !== height && { repeat: [tilesAlong(width), tilesAlong(height)] }) };
  return { type: Material.name, id: readableId(path), baseMap };
}

async function referTo({ ids }: Project, path: string): Promise<AssetReference> {
  const reference = await ids.referTo(path);
  await ids.writeSidecars();
  return reference;
}

export const textureMaker: ResourceMaker = {
  type: Material.name,
  suffixes: TEXTURE_SUFFIXES,
  async make(project, path) {
    const { image } = await project.assets.load(TEXTURE, path);
    return materialOfTexture(await referTo(project, path), image);
  },
};

/** Rejects if the file is broken, before anything is changed. */
export async function loadPaint(project: Project, path: string): Promise<Paint> {
  if (!canPaintWith(project.registry, path))
    throw new UserError(`${path} is neither a material file nor a PNG, JPEG or WebP image.`);
  const maker = findResourceMaker(project.registry, Material.name, path);
  if (maker) return { inline: await maker.make(project, path) };
  await project.assets.load(FILE_RESOURCES, path);
  return { file: await referTo(project, path) };
}

/** For a preview, which writes no sidecar. Undefined until the file has loaded. */
export function peekPaint({ assets, registry }: Project, path: string): Paint | undefined {
  if (resourceTypeOfPath(registry, path)?.name === Material.name)
    return assets.stateOf(FILE_RESOURCES, { path }).status === "ready" ? { file: { path } } : undefined;
  if (!isTexture(path)) return undefined;
  const state = assets.stateOf(TEXTURE, { path });
  return state.status === "ready" ? { inline: materialOfTexture({ path }, state.content.image) } : undefined;
}

/** The path of the first material field among a node's components. */
export function materialSlotOf({ registry }: Scene, { record }: SceneNode): string[] | undefined {
  for (const component of Object.keys(record.components ?? {})) {
    const schema = registry.find(componentTypes, component);
    const name = schema?.fieldNames.find((other) => schema.fields[other]?.resourceType === Material.name);
    if (name !== undefined) return ["components", component, name];
  }
  return undefined;
}

/** The ids of the inline materials that nodes wear. */
export function inlineMaterialsOf(scene: Scene, nodes: readonly SceneNode[]): string[] {
  const worn = nodes.map((node) => {
    const slot = materialSlotOf(scene, node);
    return slot && valueAt(node.record, slot);
  });
  return [...new Set(worn.flatMap((value) => (isInlineReference(value) ? [value.res] : [])))];
}

export function paintReference(
  transaction: Transaction,
  { document }: Scene,
  paint: Paint,
): ResourceReference {
  return "file" in paint ? paint.file : findOrAddResource(transaction, document, paint.inline);
}

export function applyPaint(
  transaction: Transaction,
  scene: Scene,
  nodes: readonly SceneNode[],
  paint: Paint,
): void {
  const reference = paintReference(transaction, scene, paint);
  for (const node of nodes) {
    const slot = materialSlotOf(scene, node);
    if (!slot) throw new UserError(`"${node.label}" has no slot for a material.`);
    setNodeValue(transaction, scene, node, slot, reference);
  }
}
