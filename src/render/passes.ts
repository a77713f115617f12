import type { Camera, Texture, WebGLRenderer, WebGLRenderTarget } from "three";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { LampTiles } from "./lamp-tiles.ts";
import type { Quality } from "./quality.ts";
import type { Focus } from "./sun-shadow.ts";
import type { SurfaceCode, SurfaceLook } from "./surface-looks.ts";
import type { World } from "./world.ts";

/** A picture of the world that a pass takes for itself. */
export interface Shot {
  readonly camera: Camera;
  readonly focus: Focus;
  readonly target: WebGLRenderTarget;
  /** Of a cube target. */
  readonly face?: number;
}

export interface Frame {
  readonly renderer: WebGLRenderer;
  readonly world: World;
  readonly camera: Camera;
  readonly focus: Focus;
  /** Null is the canvas. */
  readonly target: WebGLRenderTarget | null;
  /** The target's, in pixels. */
  readonly size: { readonly width: number; readonly height: number };
  readonly quality: Quality;
  readonly lamps: LampTiles;
  /** What the passes that have run so far produced, by pass id. */
  readonly textures: ReadonlyMap<string, Texture>;
  /** For a pass that spreads its work over frames. Any other request that is made while drawing counts as met. */
  drawAgain(): void;
  /** For "capture" passes: draws the world from another camera, with sky and all "light" passes. */
  capture(shot: Shot): void;
  /** Draws the world as it is prepared into the renderer's target: in a look, or else its solids, lit. */
  drawWorld(camera: Camera, look?: SurfaceLook): void;
}

/** One renderer's copy of a pass, which owns its buffers. */
export interface PassRunner {
  /** False skips the pass for this frame, along with the passes that only it reads. */
  wanted?(frame: Frame): boolean;
  /** What it adds to lit materials, in the frames in which it runs. */
  readonly code?: SurfaceCode;
  /** Where a "finish" pass wants the scene drawn. Its `draw` must bring colour and depth to the frame's target. */
  sceneTarget?(frame: Frame): WebGLRenderTarget;
  draw(frame: Frame): Texture | undefined;
  dispose(): void;
}

export interface RenderPass {
  readonly id: string;
  /**
   * In order: "capture" passes take pictures from other cameras. "light" passes run for those and for the view.
   * "input" passes run only if read, and "shading" passes prepare what this view's surfaces read. After the scene
   * come one "finish" pass, then "post" and "overlay".
   */
  readonly stage: "capture" | "light" | "input" | "shading" | "finish" | "post" | "overlay";
  /** The ids of the input passes that it needs. Every view then runs them, so none can forget one. */
  readonly reads?: readonly string[];
  /** It is made and run only for a view that names it in `requested`, as a diagnostic picture is. */
  readonly onRequest?: boolean;
  create(): PassRunner;
}

export const renderPasses = defineExtensionPoint<RenderPass>("render passes", (pass) => pass.id);
