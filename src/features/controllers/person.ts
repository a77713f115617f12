// What the two 3D controllers share: a capsule, and a gaze that says which way is forward.
import { MathUtils, Vector3 } from "three";
import { field } from "../../document/index.ts";
import type { GameInput, GameNode, Self } from "../../simulation/index.ts";
import { Collider } from "../physics/schema.ts";
import { makeKinematic, startWalking, type Walking, walkingFields } from "./walking.ts";

export const PERSON = { radius: 0.3, height: 1.8, eyeHeight: 1.65 };

/** In degrees a second. */
const STICK_TURN = 160;
const STEEPEST_GAZE = 88;
const UP = new Vector3(0, 1, 0);

export const personFields = {
  ...walkingFields("3d"),
  sensitivity: field.number({
    default: 0.15,
    min: 0,
    max: 5,
    step: 0.002,
    unit: "°/px",
    slider: false,
    tooltip: "Of the mouse",
  }),
};

export interface Person extends Walking {
  /** In degrees. */
  pitch: number;
  camera: GameNode | undefined;
}

type PersonSelf = Self<typeof personFields, Person>;

export function startPerson(): Person {
  return { ...startWalking(), pitch: 0, camera: undefined };
}

export function embody(self: PersonSelf): void {
  const { radius, height } = PERSON;
  makeKinematic(self);
  if (!self.has(Collider)) self.set(`components.${Collider.name}`, { shape: "capsule", radius, height });
  self.world.input.lockPointer();
}

/** Tilts the gaze, and gives how many degrees it turns to the left in this frame. */
export function look({ state, fields, world: { input } }: PersonSelf, seconds: number): number {
  const stick = STICK_TURN * seconds;
  const tilt = input.axis("lookDown", "lookUp") * stick - input.look.y * fields.sensitivity;
  state.pitch = MathUtils.clamp(state.pitch + tilt, -STEEPEST_GAZE, STEEPEST_GAZE);
  return input.axis("lookRight", "lookLeft") * stick - input.look.x * fields.sensitivity;
}

/** In degrees to the left of −Z. */
export function headingOf({ x, z }: Vector3): number {
  return MathUtils.radToDeg(Math.atan2(-x, -z));
}

export function wishedDirection(input: GameInput, heading: number): Vector3 {
  return new Vector3(input.axis("left", "right"), 0, input.axis("forward", "back"))
    .clampLength(0, 1)
    .applyAxisAngle(UP, MathUtils.degToRad(heading));
}
