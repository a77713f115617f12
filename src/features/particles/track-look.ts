import { BufferGeometry, type Texture } from "three";
import { assetKey } from "../../document/index.ts";
import type { Dispose } from "../../plugin/index.ts";
import type { DrawContext, DrawingHost } from "../../render/index.ts";
import { PlacedModel } from "../../scene/index.ts";
import { createTexture, HeldTexture } from "../textures/draw.ts";
import { TEXTURE } from "../textures/schema.ts";
import type { Track } from "./effect.ts";
import { builtInGeometry, modelGeometry } from "./particle-geometry.ts";

/** The geometry and the texture of a track's particles, which may come from files. */
export class TrackLook {
  geometry = new BufferGeometry();
  private readonly held = new HeldTexture();
  private model: { readonly placed: PlacedModel; readonly stop: Dispose } | undefined;
  private shape = "";
  private isLoading = false;

  constructor(private readonly host: DrawingHost) {}

  get map(): Texture | undefined {
    return this.held.texture;
  }

  /** A track is not drawn without its texture, unless that is broken. */
  get isReady(): boolean {
    return !this.isLoading && this.geometry.hasAttribute("position");
  }

  show(track: Track, context: DrawContext): void {
    this.showShape(track);
    const state = track.texture && context.assets.stateOf(TEXTURE, track.texture);
    if (state?.status === "ready") {
      const { image, settings } = state.content;
      const create = (): Texture => createTexture({ ...settings, wrap: "clamp" }, true);
      this.held.show(image, JSON.stringify(settings), create, context);
    } else if (state?.status !== "loading") this.held.clear();
    this.isLoading = state !== null && state.status !== "failed" && !this.map && !this.held.hasFailed;
  }

  dispose(): void {
    this.dropModel();
    this.held.clear();
  }

  private showShape(track: Track): void {
    const source = track.look === "mesh" ? track.model : null;
    const shape = source ? assetKey(source) : track.look === "mesh" ? track.mesh : "quad";
    if (shape === this.shape) return;
    this.shape = shape;
    this.dropModel();
    if (!source) {
      this.geometry = builtInGeometry(track);
      return;
    }
    const placed = new PlacedModel(this.host.scene, source);
    this.geometry = modelGeometry(placed.pieces);
    const stop = placed.scene.changed.subscribe(() => {
      this.geometry = modelGeometry(placed.pieces);
      this.host.refresh();
    });
    this.model = { placed, stop };
  }

  private dropModel(): void {
    this.model?.stop();
    this.model?.placed.dispose();
    this.model = undefined;
  }
}
