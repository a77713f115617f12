import { Vector3 } from "three";
import type { Point } from "../editor/index.ts";
import type { PreviewWorld } from "./preview-world.ts";

const RADIANS_PER_PIXEL = 0.006;
const ZOOM_PER_PIXEL = 0.0012;
/** A second of flight covers this much of the distance to the target, so that small and large things feel alike. */
const FLIGHT_SPEED = 0.8;

/** By the key's position: right, up and forward. */
const FLIGHT_KEYS: Readonly<Record<string, readonly [number, number, number]>> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyD: [1, 0, 0],
  KeyA: [-1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};

/** Moves a preview's camera. It takes plain numbers, so it is tested with no browser. */
export class PreviewControls {
  private readonly heldKeys = new Set<string>();

  constructor(private readonly preview: PreviewWorld) {}

  /** An orbit camera turns around its target, and a free one around its own eye. */
  turn({ x, y }: Point): void {
    const { camera } = this.preview;
    const eye = camera.eye.clone();
    const { yaw, pitch, distance } = camera.pose;
    camera.set({ yaw: yaw - x * RADIANS_PER_PIXEL, pitch: pitch - y * RADIANS_PER_PIXEL });
    if (this.isFree) camera.set({ target: eye.addScaledVector(camera.forward, distance) });
  }

  pan({ x, y }: Point): void {
    const { zoom } = this.preview.camera;
    this.moveBy(-x / zoom, y / zoom, 0);
  }

  wheel(pixels: number): void {
    const { camera } = this.preview;
    const { distance } = camera.pose;
    if (this.isFree) this.moveBy(0, 0, -pixels * ZOOM_PER_PIXEL * distance);
    else camera.set({ distance: distance * Math.exp(pixels * ZOOM_PER_PIXEL) });
  }

  /** True if the key is one that flies. */
  keyDown(code: string): boolean {
    if (!this.isFree || !Object.hasOwn(FLIGHT_KEYS, code)) return false;
    this.heldKeys.add(code);
    return true;
  }

  keyUp(code: string): void {
    this.heldKeys.delete(code);
  }

  releaseKeys(): void {
    this.heldKeys.clear();
  }

  /** Flies for a frame, and says whether another frame is needed. */
  advance(seconds: number): boolean {
    if (this.heldKeys.size === 0) return false;
    const step = new Vector3();
    for (const code of this.heldKeys) step.add(new Vector3(...(FLIGHT_KEYS[code] ?? [])));
    step.setLength(Math.min(seconds, 0.1) * FLIGHT_SPEED * this.preview.camera.pose.distance);
    this.moveBy(step.x, step.y, step.z);
    return true;
  }

  private get isFree(): boolean {
    return this.preview.cameraMode.value === "free";
  }

  private moveBy(right: number, up: number, forward: number): void {
    const { camera } = this.preview;
    const target = camera.pose.target
      .clone()
      .addScaledVector(camera.right, right)
      .addScaledVector(camera.up, up)
      .addScaledVector(camera.forward, forward);
    camera.set({ target });
  }
}
