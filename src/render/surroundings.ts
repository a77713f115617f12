import { type Camera, Fog, OrthographicCamera, type Scene as Stage, type Texture } from "three";
import type { JsonObject } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { Scene } from "../scene/index.ts";
import { AssetWatch, type DrawContext, type TrackWork } from "./asset-watch.ts";
import { rulingNode } from "./rendering-sources.ts";
import { shownAsLight } from "./shown-as-light.ts";

/** What lies around a 3D scene. Colours are sRGB. */
export interface EnvironmentDescription {
  readonly sky: { readonly zenith: string; readonly horizon: string; readonly ground: string };
  /** The light that comes from above and below, where there is no panorama. */
  readonly ambient: { readonly above: string; readonly below: string };
  /** Multiplies the ambient light, or the panorama's. */
  readonly ambientStrength: number;
  /** Equirectangular. It lights the scene, and may be shown as the sky. `turn` is in radians. */
  readonly panorama?:
    | { readonly texture: Texture; readonly turn: number; readonly shown: boolean }
    | undefined;
  /** Whether a scene with no directional light gets one. */
  readonly defaultSun: boolean;
  readonly fog?: { readonly color: string; readonly start: number; readonly end: number } | undefined;
  /** Multiplies all light. */
  readonly exposure: number;
}

const DEFAULT_ENVIRONMENT: EnvironmentDescription = {
  sky: { zenith: "#3f6fb8", horizon: "#a9bdd6", ground: "#404654" },
  ambient: { above: "#cddbf7", below: "#9a8e84" },
  ambientStrength: 1,
  defaultSun: true,
  exposure: 1,
};

/** One world's reader of a component, which owns its textures. */
export interface EnvironmentReader {
  describe(stored: JsonObject, context: DrawContext): EnvironmentDescription;
  dispose(): void;
}

/** Makes a visible node that has one component the scene's environment. */
export interface EnvironmentSource {
  readonly component: string;
  create(): EnvironmentReader;
}

export const environmentSources = defineExtensionPoint<EnvironmentSource>(
  "environment sources",
  (source) => source.component,
);

/** Keeps one world's environment up to date. */
export class Surroundings {
  current = DEFAULT_ENVIRONMENT;
  private readonly fog = new Fog("#000000");
  private readonly watch: AssetWatch<Surroundings>;
  private source: EnvironmentSource | undefined;
  private reader: EnvironmentReader | undefined;
  private stored: JsonObject | undefined;

  constructor(
    private readonly scene: Scene,
    track: TrackWork,
    restyled: () => void,
  ) {
    this.watch = new AssetWatch(scene.assets, track, () => {
      this.describe();
      restyled();
    });
    this.follow();
  }

  /** Call this after each change of the scene. */
  follow(): void {
    const [source, stored] = this.find();
    if (source === this.source && stored === this.stored) return;
    if (source !== this.source) {
      this.reader?.dispose();
      this.reader = source?.create();
    }
    this.source = source;
    this.stored = stored;
    this.describe();
  }

  applyTo(stage: Stage, camera: Camera): void {
    const { panorama, ambientStrength, fog } = this.current;
    stage.environment = panorama?.texture ?? null;
    stage.environmentIntensity = ambientStrength;
    stage.environmentRotation.y = panorama?.turn ?? 0;
    // An orthographic camera stands at no distance that means anything.
    stage.fog = fog && !(camera instanceof OrthographicCamera) ? this.fog : null;
    if (!fog) return;
    this.fog.near = fog.start;
    this.fog.far = fog.end;
  }

  drawAsLight(asLight: boolean): void {
    const { fog, exposure } = this.current;
    if (!fog) return;
    this.fog.color.set(fog.color);
    if (asLight) shownAsLight(this.fog.color).multiplyScalar(1 / exposure);
  }

  dispose(): void {
    this.watch.dispose();
    this.reader?.dispose();
  }

  private find(): [EnvironmentSource?, JsonObject?] {
    for (const source of this.scene.is2d ? [] : this.scene.registry.all(environmentSources)) {
      const node = rulingNode(this.scene, source.component);
      if (node) return [source, node.record.components?.[source.component] ?? {}];
    }
    return [];
  }

  private describe(): void {
    this.current =
      this.reader?.describe(this.stored ?? {}, this.watch.contextFor(this)) ?? DEFAULT_ENVIRONMENT;
  }
}
