import type { Vector3 } from "three";
import { field, type Schema, type Space } from "../../document/index.ts";
import type { GameNode, NewNode, Self } from "../../simulation/index.ts";
import { GRAVITY, RigidBody } from "../physics/schema.ts";

const USUAL = {
  "3d": { speed: 4, runSpeed: 7, jumpHeight: 1.1, stepHeight: 0.35, gravity: GRAVITY, unit: "m", step: 0.01 },
  "2d": { speed: 220, runSpeed: 360, jumpHeight: 110, stepHeight: 10, gravity: 1800, unit: "px", step: 1 },
};

/** In seconds. A jump still counts this long after leaving an edge, or before landing. */
const GRACE = 0.1;

type NumberField = ReturnType<typeof field.number>;
export type WalkingFields = Record<
  "speed" | "runSpeed" | "jumpHeight" | "stepHeight" | "maxSlope" | "gravity",
  NumberField
>;

export function walkingFields(space: Space): WalkingFields {
  const { unit, step, ...usual } = USUAL[space];
  const amount = (name: keyof typeof usual, per = ""): NumberField =>
    field.number({ default: usual[name], min: 0, max: 1e5, step, unit: unit + per });
  return {
    speed: amount("speed", "/s"),
    runSpeed: amount("runSpeed", "/s"),
    jumpHeight: amount("jumpHeight"),
    stepHeight: amount("stepHeight"),
    maxSlope: field.number({ default: 50, min: 0, max: 89, unit: "°" }),
    gravity: amount("gravity", "/s²"),
  };
}

export interface Walking {
  upwardSpeed: number;
  /** Seconds since it last stood, and since jump was last pressed. */
  sinceFloor: number;
  sinceJump: number;
}

export function startWalking(): Walking {
  return { upwardSpeed: 0, sinceFloor: Infinity, sinceJump: Infinity };
}

/** One step. `direction` is level, and no longer than 1. */
export function walk(self: Self<WalkingFields, Walking>, direction: Vector3, seconds: number): void {
  const { state, fields, world } = self;
  const { gravity, stepHeight, maxSlope } = fields;
  state.sinceJump = world.input.justPressed("jump") ? 0 : state.sinceJump + seconds;
  if (state.sinceJump <= GRACE && state.sinceFloor <= GRACE) {
    state.upwardSpeed = Math.sqrt(2 * gravity * fields.jumpHeight);
    state.sinceJump = state.sinceFloor = Infinity;
    tellGraph(self, { jump: true });
  }
  const motion = direction
    .clone()
    .multiplyScalar(world.input.pressed("run") ? fields.runSpeed : fields.speed);
  motion.y = state.upwardSpeed - (gravity * seconds) / 2;
  const result = self.body?.moveAndSlide(motion.multiplyScalar(seconds), { stepHeight, maxSlope });
  if (!result) return;
  state.upwardSpeed = result.onFloor || result.onCeiling ? 0 : state.upwardSpeed - gravity * seconds;
  state.sinceFloor = result.onFloor ? 0 : state.sinceFloor + seconds;
  if (!self.blackboard) return;
  const velocity = result.moved.clone().divideScalar(seconds);
  tellGraph(self, {
    speed: Math.hypot(velocity.x, velocity.z),
    forwardSpeed: velocity.dot(self.forward),
    rightSpeed: velocity.dot(self.right),
    upwardSpeed: state.upwardSpeed,
    // A step down a stair is no fall.
    onFloor: state.sinceFloor <= GRACE,
  });
}

/** Sets those of these keys that the character's animation graph has. */
function tellGraph({ blackboard }: GameNode, values: Readonly<Record<string, number | boolean>>): void {
  for (const [key, value] of Object.entries(values)) if (blackboard?.has(key)) blackboard.set(key, value);
}

export function makeKinematic(node: GameNode): void {
  node.set(`components.${RigidBody.name}`, { type: "kinematic" });
}

/** The first node below one that has a component. */
export function findBelow(node: GameNode, component: Schema): GameNode | undefined {
  for (const child of node.children) {
    const found = child.has(component) ? child : findBelow(child, component);
    if (found) return found;
  }
  return undefined;
}

/** The camera below a character. Play gives it one if it has none, and looks through it if through no other. */
export function cameraOf(
  self: Self<WalkingFields>,
  type: Schema,
  placed: NewNode = {},
): GameNode | undefined {
  const { world } = self;
  const own = findBelow(self, type);
  const active = `components.${type.name}.active`;
  if (!world.isPlaying) return own;
  if (!own)
    void world.spawn(
      { name: "Camera", ...placed, components: { [type.name]: { active: true } } },
      { parent: self },
    );
  else if (!world.withComponent(type).some((camera) => camera.get(active))) own.set(active, true);
  return findBelow(self, type);
}
