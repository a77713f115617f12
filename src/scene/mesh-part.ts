import { type Box3, BoxGeometry, type BufferGeometry, type Matrix4, type Ray, Vector3 } from "three";
import {
  type Fields,
  type JsonObject,
  type NodeRecord,
  type ResourceReference,
  readValues,
  type Schema,
  type ValuesOf,
  type Vec3,
} from "../document/index.ts";
import { defineExtensionPoint, type Registry } from "../plugin/index.ts";
import type { AssetReader } from "./assets.ts";
import type { Deformation } from "./deformation.ts";
import type { Picture } from "./picture.ts";
import type { TemplateSource } from "./templates.ts";

/** A material that comes inside a model and is no record. Its identity is the object's. */
export interface EmbeddedMaterial {
  /** Names the plugin's builder that can draw it. */
  readonly embedded: string;
}

/** Null is the default grid material. */
export type MaterialSource = ResourceReference | EmbeddedMaterial | null;

export function isEmbeddedMaterial(source: MaterialSource): source is EmbeddedMaterial {
  return (
    source !== null && "embedded" in source && !("res" in source || "asset" in source || "path" in source)
  );
}

/** A surface with too many triangles to list at each edit, such as a terrain. All is in its node's space. */
export interface BulkSurface {
  readonly bounds: Box3;
  raycast(ray: Ray): { readonly point: Vector3; readonly normal: Vector3 } | undefined;
}

/**
 * One piece of a node's geometry, as triangles. Drawing, picking, bounds and export all read these.
 * Parts that share a geometry object are drawn together, so it is never changed once it is in use.
 */
export interface MeshPart {
  readonly geometry: BufferGeometry;
  readonly material: MaterialSource;
  /** Set if its material is drawn from behind too. Otherwise rays pass through it from there, as sight does. */
  readonly doubleSided?: boolean;
  /** Set on a part that lies flat in XY and is mostly gaps, as lettering is. Rays then meet its whole rectangle. */
  readonly fillsBounds?: boolean;
  /** Stretches the geometry without scaling the node's children. */
  readonly size?: Vec3;
  /** Places the geometry within the node. A part has `size` or `matrix`, not both. */
  readonly matrix?: Matrix4;
  /** Is drawn in place of the material, and lets rays through where it is empty. */
  readonly picture?: Picture;
  /**
   * Set on a small geometry that few other nodes are likely to share, so that it may be drawn as one with its
   * neighbours. It has no index, `size` or `matrix`, and exactly the attributes position, normal, uv and crease.
   */
  readonly mergeable?: boolean;
  /**
   * Set on a node's only part if its feature draws and exports it. Bounds and rays come from here, and `geometry`
   * may be a getter that makes a coarse likeness for whatever else wants triangles.
   */
  readonly bulk?: BulkSurface;
  /** Set if joints or morph targets bend it. Such parts come first among a node's. */
  readonly deformation?: Deformation | undefined;
}

/**
 * Three bytes for each corner of a triangle, one for each side, by the corner that faces that side. It is 0 along a
 * side that is a visible edge of the shape, and otherwise 1. The grid material darkens those edges.
 */
export const CREASE_ATTRIBUTE = "crease";

/**
 * A unit geometry that is stretched by `size` can say, in an attribute of two of these codes, which length its
 * texture coordinates span across and down. Textures then tile by the metre. The girth goes round X and Z, and
 * the meridian from pole to pole.
 */
export const UV_SPANS = { x: 1, y: 2, z: 3, girth: 4, meridian: 5 } as const;
export const UV_SPAN_ATTRIBUTE = "uvSpan";

/** What the default material looks like, without its grid. */
export const DEFAULT_SURFACE = { color: "#bdb6aa", roughness: 0.92 } as const;

export const NO_PARTS: readonly MeshPart[] = [];

export const PLACEHOLDER_MATERIAL: EmbeddedMaterial = { embedded: "placeholder" };

/** Stands where a missing or broken asset would be, so that it can still be seen, picked and moved. */
export const PLACEHOLDER_PARTS: readonly MeshPart[] = [
  { geometry: new BoxGeometry(1, 1, 1).translate(0, 0.5, 0), material: PLACEHOLDER_MATERIAL },
];

/** Gives the geometry of the nodes that have one component. */
export interface MeshSource {
  readonly component: string;
  /** It is called again when an asset that it asked `assets` for has loaded, changed or gone. */
  parts(stored: JsonObject, assets: AssetReader, templates?: TemplateSource): readonly MeshPart[];
  /** Changes the parts that a model gives the node. It must give the same list for the same arguments. */
  rework?(parts: readonly MeshPart[], stored: JsonObject): readonly MeshPart[];
}

export const meshSources = defineExtensionPoint<MeshSource>("mesh sources", (source) => source.component);

/** The parts that a model gives a node, as the node's components change them. Unchanged, they are the same list. */
export function reworkedParts(
  registry: Registry,
  modelParts: readonly MeshPart[],
  components: NodeRecord["components"],
): readonly MeshPart[] {
  let parts = modelParts;
  if (parts.length === 0 || parts === PLACEHOLDER_PARTS) return parts;
  for (const name in components) {
    const source = registry.find(meshSources, name);
    try {
      parts = source?.rework?.(parts, components[name] ?? {}) ?? parts;
    } catch (error) {
      if (source) registry.reportFailure(source, error);
    }
  }
  return parts;
}

export function defineMeshSource<F extends Fields>(
  component: Schema<F>,
  parts: (values: ValuesOf<F>, assets: AssetReader) => readonly MeshPart[],
): MeshSource {
  return {
    component: component.name,
    parts: (stored, assets) => parts(readValues(component, stored), assets),
  };
}

export function geometryBounds(geometry: BufferGeometry): Box3 {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return geometry.boundingBox as Box3;
}

const stretch = new Vector3();

/** Turns a node's world matrix, in place, into the one that places the part's geometry. */
export function applyPartTransform(world: Matrix4, part: MeshPart): Matrix4 {
  if (part.size) return world.scale(stretch.fromArray(part.size));
  return part.matrix ? world.multiply(part.matrix) : world;
}
