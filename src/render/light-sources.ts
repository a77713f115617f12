import type { Vector3 } from "three";
import { type Fields, type JsonObject, readValues, type Schema, type ValuesOf } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { AssetReader, Picture } from "../scene/index.ts";

/** In glTF's units: lux for a directional light and candela for the others. Lights shine along −Z. */
export type LightDescription = {
  readonly color: string;
  readonly intensity: number;
  readonly shadows: boolean;
} & (
  | { readonly kind: "directional" }
  | { readonly kind: "point"; readonly range: number }
  | {
      readonly kind: "spot";
      readonly range: number;
      readonly innerAngle: number;
      readonly outerAngle: number;
    }
);

/** A light in its place in the world. */
export interface Lamp {
  /** Its node's. */
  readonly id: string;
  readonly description: LightDescription;
  readonly position: Vector3;
  readonly direction: Vector3;
}

/** Makes the nodes that have one component give light. */
export interface LightSource {
  readonly component: string;
  describe(stored: JsonObject): LightDescription;
}

export const lightSources = defineExtensionPoint<LightSource>("light sources", (source) => source.component);

export function defineLightSource<F extends Fields>(
  component: Schema<F>,
  describe: (values: ValuesOf<F>) => LightDescription,
): LightSource {
  return { component: component.name, describe: (stored) => describe(readValues(component, stored)) };
}

/** A light of a 2D scene: a tinted bitmap, whose colour is added to the light on the pictures under it. */
export interface FlatLight extends Pick<Picture, "bitmap" | "tint"> {
  readonly width: number;
  readonly height: number;
}

export interface FlatLightSource {
  readonly component: string;
  describe(stored: JsonObject, assets: AssetReader): FlatLight;
}

export const flatLightSources = defineExtensionPoint<FlatLightSource>(
  "flat light sources",
  (source) => source.component,
);

export function defineFlatLightSource<F extends Fields>(
  component: Schema<F>,
  describe: (values: ValuesOf<F>, assets: AssetReader) => FlatLight,
): FlatLightSource {
  return {
    component: component.name,
    describe: (stored, assets) => describe(readValues(component, stored), assets),
  };
}
