import {
  type Components,
  field,
  type JsonObject,
  type NodeRecord,
  type ResourceReference,
  readField,
  type ValuesOf,
  type Vec3,
} from "../../document/index.ts";
import { defineExtensionPoint, type Registry } from "../../plugin/index.ts";
import type { PolyMesh } from "./poly-mesh.ts";

const FAR = 1e6;

/** How a face looks. Faces that look alike share one. */
export const SURFACE_FIELDS = {
  material: field.resource({ type: "Material", tooltip: "Left empty, the face wears the node's material" }),
  offset: field.vec2({ label: "UV Offset", min: -FAR, max: FAR, step: 0.01, tooltip: "In tiles" }),
  scale: field.vec2({
    label: "UV Scale",
    default: [1, 1],
    min: -FAR,
    max: FAR,
    step: 0.01,
    tooltip: "The metres that one tile covers. Below zero mirrors it",
  }),
  rotation: field.number({ label: "UV Rotation", min: -FAR, max: FAR, step: 0.5, unit: "°" }),
  smooth: field.boolean({ tooltip: "Shades it as one curve with the smooth faces beside it" }),
};

export type Surface = ValuesOf<typeof SURFACE_FIELDS>;

export const PLAIN_SURFACE: Surface = {
  material: null,
  offset: [0, 0],
  scale: [1, 1],
  rotation: 0,
  smooth: false,
};

/** A node's geometry as polygons, in its own space: what booleans and mesh editing work on. */
export interface Solid {
  readonly mesh: PolyMesh;
  readonly surfaces: readonly Surface[];
  /** For the faces whose surface has none. */
  readonly material: ResourceReference | null;
  /** The size of a box on the origin at whose corners textures start, so that they hold still through edits. */
  readonly uvBox: Vec3;
}

export const OPERATIONS = ["none", "subtract", "union", "intersect"] as const;
export type Operation = (typeof OPERATIONS)[number];

/** The fields that every component with a solid has. */
export const SOLID_FIELDS = {
  material: field.resource({ type: "Material" }),
  collide: field.boolean({ default: true, tooltip: "Whether bodies bump into it" }),
  operation: field.enum({
    values: OPERATIONS,
    tooltip: "What it does to the nearest shape above it in the Hierarchy",
  }),
  alsoCuts: field.list({
    of: field.node({ weak: true }),
    shownWhen: { field: "operation", values: ["subtract"] },
    tooltip: "Other shapes that it is cut out of, such as the wall of the next room",
  }),
};

/** Gives the polygons of the nodes that have one component. The component has the `SOLID_FIELDS`. */
export interface SolidSource {
  readonly component: string;
  /** Undefined if the stored values make no mesh. */
  solid(stored: JsonObject): Solid | undefined;
}

export const solidSources = defineExtensionPoint<SolidSource>("solid sources", (source) => source.component);

/** Components that lie on a solid's surface, as paint does. Faces that become a node of their own get a copy. */
export const coatings = defineExtensionPoint<{ readonly component: string }>(
  "coatings",
  (coating) => coating.component,
);

export function coatingsOf(registry: Registry, { components = {} }: NodeRecord): Components {
  return Object.fromEntries(Object.entries(components).filter(([name]) => registry.find(coatings, name)));
}

export interface SolidComponent {
  readonly source: SolidSource;
  readonly stored: JsonObject;
}

export function solidComponentOf(registry: Registry, { components }: NodeRecord): SolidComponent | undefined {
  for (const name in components) {
    const source = registry.find(solidSources, name);
    if (source) return { source, stored: components[name] ?? {} };
  }
  return undefined;
}

export function solidOf(registry: Registry, record: NodeRecord): Solid | undefined {
  const component = solidComponentOf(registry, record);
  return component?.source.solid(component.stored);
}

export function operationOf(stored: JsonObject): Operation {
  return readField(SOLID_FIELDS.operation, stored.operation) as Operation;
}
