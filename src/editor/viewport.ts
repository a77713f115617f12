import type { Dispose } from "../plugin/index.ts";
import type { SceneNode } from "../scene/index.ts";
import type { Point, Rectangle } from "./input-events.ts";
import type { ViewSize } from "./view-camera.ts";

export interface FrameStats {
  readonly frames: number;
  readonly drawCalls: number;
  readonly triangles: number;
}

/** The canvas that shows the scene. There is none on the command line. */
export interface Surface {
  /** Draws once, soon, however often it is asked. */
  requestFrame(): void;
  /** Resolves when the frame that is due has been drawn. Undefined if none is due. */
  dueFrame(): Promise<void> | undefined;
  /** Where the canvas is in the page, and its size, in CSS pixels. */
  measure(): Point & ViewSize;
  stats(): FrameStats;
  /** Those of `nodes` that show within a rectangle if nothing else is drawn. It reads the GPU without blocking. */
  visibleWithin(rectangle: Rectangle, nodes: readonly SceneNode[]): Promise<SceneNode[]>;
}

/** Gets the seconds since the last frame, and returns false when it is done. */
export type Animation = (seconds: number) => boolean;

/** The scene view as the editor's logic sees it. Nothing is drawn, and no clock runs, unless asked for. */
export class Viewport {
  size: ViewSize = { width: 1000, height: 600 };
  surface: Surface | undefined;
  /** Other views of the scene, which `idle` waits for too. */
  readonly otherViews = new Set<Pick<Surface, "dueFrame">>();
  private readonly animations = new Set<Animation>();
  private readonly endless = new WeakSet<Animation>();

  /** True while an animation runs that has no end to wait for. */
  get isLooping(): boolean {
    return [...this.animations].some((animation) => this.endless.has(animation));
  }

  get isAnimating(): boolean {
    return this.animations.size > 0;
  }

  readonly requestFrame = (): void => this.surface?.requestFrame();

  /** Undefined if no view has a frame due. */
  dueFrame(): Promise<unknown> | undefined {
    const due = [this.surface, ...this.otherViews].flatMap((view) => view?.dueFrame() ?? []);
    return due.length > 0 ? Promise.all(due) : undefined;
  }

  /** `idle` waits for its end or, if it is `endless`, for one frame. */
  animate(animation: Animation, { endless = false } = {}): Dispose {
    if (endless) this.endless.add(animation);
    this.animations.add(animation);
    this.requestFrame();
    return () => void this.animations.delete(animation);
  }

  /** The surface calls this before it draws. */
  advance(seconds: number): void {
    for (const animation of [...this.animations]) if (!animation(seconds)) this.animations.delete(animation);
  }
}
