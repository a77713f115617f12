import { type JsonObject, own, readValues, type ValuesOf } from "../../document/index.ts";
import type { ColliderPart, SceneNode } from "../../scene/index.ts";
import { Collider, Collider2D } from "./schema.ts";

/** Either space's collider, in the terms of the 3D one. */
export type ColliderSettings = ValuesOf<typeof Collider.fields> & { readonly isCentred: boolean };

export const DEFAULT_SETTINGS: ColliderSettings = { ...readValues(Collider, undefined), isCentred: false };

const SOLID_TWINS = {
  auto: "auto",
  rectangle: "box",
  circle: "sphere",
  capsule: "capsule",
  none: "none",
} as const;

const known = new WeakMap<JsonObject, ColliderSettings>();

export function readSettings(stored: JsonObject, is2d: boolean): ColliderSettings {
  if (!is2d) return { ...readValues(Collider, stored), isCentred: false };
  const { shape, size, offset, ...rest } = readValues(Collider2D, stored);
  return { ...rest, shape: SOLID_TWINS[shape], size: [...size, 0], offset: [...offset, 0], isCentred: true };
}

/** The same object for as long as the component is unchanged. */
export function settingsOf({ record: { components } }: SceneNode): ColliderSettings | undefined {
  const flat = own(components, Collider2D.name);
  const stored = flat ?? own(components, Collider.name);
  if (stored && !known.has(stored)) known.set(stored, readSettings(stored, flat !== undefined));
  return stored && known.get(stored);
}

export function followsGeometry({ shape }: ColliderSettings): boolean {
  return shape === "auto" || shape === "convex" || shape === "mesh";
}

export function heightOf({ shape, size, radius, height }: ColliderSettings): number {
  if (shape === "box") return size[1];
  if (shape === "cylinder") return height;
  return shape === "capsule" ? Math.max(height, radius * 2) : radius * 2;
}

export type Primitive = Exclude<ColliderPart, { type: "convex" | "mesh" | "heights" }>;

/** Undefined unless the settings name a primitive. */
export function primitiveOf(settings: ColliderSettings): Primitive | undefined {
  const { shape: type, size, radius, offset, isCentred } = settings;
  const height = heightOf(settings);
  const centre = [offset[0], offset[1] + (isCentred ? 0 : height / 2), offset[2]] as const;
  if (type === "box") return { type, centre, size };
  if (type === "sphere") return { type, centre, radius };
  return type === "capsule" || type === "cylinder" ? { type, centre, radius, height } : undefined;
}
