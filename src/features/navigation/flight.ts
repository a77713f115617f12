import { MathUtils, Vector3 } from "three";
import { defineService, type Editor, type KeyInput } from "../../editor/index.ts";
import type { Dispose } from "../../plugin/index.ts";
import { translate } from "./camera-moves.ts";

/** Right, up and forward, by physical key: the same fingers fly on every layout. */
const DIRECTIONS: ReadonlyMap<string, Vector3> = new Map([
  ["KeyW", new Vector3(0, 0, 1)],
  ["KeyS", new Vector3(0, 0, -1)],
  ["KeyA", new Vector3(-1, 0, 0)],
  ["KeyD", new Vector3(1, 0, 0)],
  ["KeyQ", new Vector3(0, -1, 0)],
  ["KeyE", new Vector3(0, 1, 0)],
]);

const METRES_PER_SECOND = 8;
const SPRINT = 3;
/** After a stall, the camera goes on from where it was and does not leap. */
const LONGEST_STEP_SECONDS = 0.25;

const flySpeed = defineService(() => ({ factor: 1 }));

/** Moves the camera while fly keys are held, for the length of one camera drag. */
export class Flight {
  /** True once a fly key has been pressed. */
  used = false;
  private readonly held = new Set<Vector3>();
  private stopAnimation: Dispose | undefined;

  constructor(
    private readonly editor: Editor,
    private sprinting: boolean,
  ) {}

  keyDown(input: KeyInput): boolean {
    this.sprinting = input.shift;
    const direction = DIRECTIONS.get(input.code);
    if (!direction || input.mod) return false;
    this.used = true;
    this.held.add(direction);
    // In an orthographic view, flying forwards would show no change at all.
    if (this.editor.tab.camera.isOrthographic) this.editor.tab.camera.set({ projection: "perspective" });
    this.stopAnimation ??= this.editor.viewport.animate((seconds) => this.step(seconds));
    return true;
  }

  keyUp(input: KeyInput): void {
    this.sprinting = input.shift;
    const direction = DIRECTIONS.get(input.code);
    if (direction) this.held.delete(direction);
    if (this.held.size === 0) this.stop();
  }

  changeSpeed(wheelPixels: number): void {
    const speed = this.editor.service(flySpeed);
    this.used = true;
    speed.factor = MathUtils.clamp(speed.factor * 2 ** (-wheelPixels / 400), 1 / 64, 256);
    this.editor.remarked.emit(`Fly speed ${Number((speed.factor * METRES_PER_SECOND).toPrecision(2))} m/s`);
  }

  stop(): void {
    this.stopAnimation?.();
    this.stopAnimation = undefined;
  }

  private step(seconds: number): boolean {
    const { camera } = this.editor.tab;
    const wish = new Vector3();
    for (const direction of this.held) wish.add(direction);
    const speed = METRES_PER_SECOND * this.editor.service(flySpeed).factor * (this.sprinting ? SPRINT : 1);
    const offset = new Vector3(0, wish.y, 0)
      .addScaledVector(camera.right, wish.x)
      .addScaledVector(camera.forward, wish.z);
    translate(camera, offset.setLength(speed * Math.min(seconds, LONGEST_STEP_SECONDS)));
    return true;
  }
}
