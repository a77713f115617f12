import { MathUtils, type Texture } from "three";
import { type AssetReference, type JsonObject, readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import {
  type DrawContext,
  type EnvironmentDescription,
  type EnvironmentReader,
  environmentSources,
} from "../../render/index.ts";
import { createPanorama, HeldTexture } from "../textures/draw.ts";
import { PANORAMA } from "../textures/schema.ts";
import { Environment, environmentSchema } from "./schema.ts";

/** Fog that ends where it starts would divide by zero. */
const THINNEST_FOG = 0.01;

class Reader implements EnvironmentReader {
  private readonly panorama = new HeldTexture();

  describe(stored: JsonObject, context: DrawContext): EnvironmentDescription {
    const values = readValues(Environment, stored);
    const { zenith, horizon, ground, fogColor, fogStart, fogEnd } = values;
    const texture = this.load(values.hdr, context);
    const end = Math.max(fogEnd, fogStart + THINNEST_FOG);
    return {
      sky: { zenith, horizon, ground },
      ambient: { above: values.lightAbove, below: values.lightBelow },
      ambientStrength: values.ambient,
      panorama: texture && { texture, turn: values.hdrAngle * MathUtils.DEG2RAD, shown: values.showHdr },
      defaultSun: values.defaultSun,
      fog: values.fog ? { color: fogColor, start: fogStart, end } : undefined,
      exposure: 2 ** values.exposure,
    };
  }

  dispose(): void {
    this.panorama.clear();
  }

  private load(reference: AssetReference | null, context: DrawContext): Texture | undefined {
    const state = reference && context.assets.stateOf(PANORAMA, reference);
    if (state?.status === "ready") this.panorama.show(state.content, "", createPanorama, context);
    else if (state?.status !== "loading") this.panorama.clear();
    return this.panorama.texture;
  }
}

export const environmentDraw = definePlugin({
  id: "environment/draw",
  requires: [environmentSchema.id],
  activate: (context) =>
    context.add(environmentSources, { component: Environment.name, create: () => new Reader() }),
});
