import type { Camera, Texture, WebGLRenderer, WebGLRenderTarget } from "three";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { World } from "./world.ts";

export interface Frame {
  readonly renderer: WebGLRenderer;
  readonly world: World;
  readonly camera: Camera;
  /** Null is the canvas. */
  readonly target: WebGLRenderTarget | null;
  /** What the passes that have run so far produced, by pass id. */
  readonly textures: ReadonlyMap<string, Texture>;
  /** For a pass that spreads its work over frames. Any other request that is made while drawing counts as met. */
  drawAgain(): void;
}

/** One renderer's copy of a pass, which owns its buffers. */
export interface PassRunner {
  /** False skips the pass for this frame, along with the passes that only it reads. */
  wanted?(frame: Frame): boolean;
  draw(frame: Frame): Texture | undefined;
  dispose(): void;
}

export interface RenderPass {
  readonly id: string;
  /** "input" passes run before the scene, and only if read. "post" and then "overlay" passes run after it. */
  readonly stage: "input" | "post" | "overlay";
  /** The ids of the input passes that it needs. Every view then runs them, so none can forget one. */
  readonly reads?: readonly string[];
  /** It is made and run only for a view that names it in `requested`, as a diagnostic picture is. */
  readonly onRequest?: boolean;
  create(): PassRunner;
}

export const renderPasses = defineExtensionPoint<RenderPass>("render passes", (pass) => pass.id);
