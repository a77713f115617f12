import { Euler, MathUtils, Vector3 } from "three";
import { field } from "../../document/index.ts";
import { defineComponent, type GameNode } from "../../simulation/index.ts";
import { Camera } from "../cameras/schema.ts";
import { Shape } from "../shapes/schema.ts";
import { embody, headingOf, look, PERSON, personFields, startPerson, wishedDirection } from "./person.ts";
import { cameraOf, walk } from "./walking.ts";

export const PERSON_SHAPE = { kind: "capsule", size: [PERSON.radius * 2, PERSON.height, PERSON.radius * 2] };

/** In degrees a second. */
const TURN_SPEED = 720;
/** In metres a second. A camera comes in at once, and goes back out at this speed. */
const RETREAT_SPEED = 6;
/** In metres. It keeps the corners of the picture out of walls. */
const CLEARANCE = 0.2;
const NEAREST = 0.05;
const PROBES = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/** How far back from the pivot a camera has room. */
function roomBehind(self: GameNode, pivot: Vector3, gaze: Euler, most: number): number {
  const back = new Vector3(0, 0, 1).applyEuler(gaze);
  const distances = PROBES.map(([x, y]) => {
    const origin = new Vector3(x, y, 0).multiplyScalar(CLEARANCE).applyEuler(gaze).add(pivot);
    return self.raycast(origin, back, { maxDistance: most + CLEARANCE })?.distance ?? Infinity;
  });
  return MathUtils.clamp(Math.min(...distances) - CLEARANCE, NEAREST, most);
}

function turnTowards(node: GameNode, direction: Vector3, most: number): void {
  const lacking = MathUtils.euclideanModulo(headingOf(direction) - headingOf(node.forward) + 180, 360) - 180;
  if (Math.abs(lacking) > 1e-3) node.rotation.y += MathUtils.clamp(lacking, -most, most);
}

export const ThirdPersonController = defineComponent({
  name: "ThirdPersonController",
  icon: "eye",
  tint: "green",
  space: "3d",
  exclusive: "controller",
  omitDefaults: true,
  fields: {
    ...personFields,
    cameraDistance: field.number({ default: 4, min: 0.1, max: 1000, step: 0.02, unit: "m" }),
    cameraHeight: field.number({
      default: 1.5,
      min: 0,
      max: 1000,
      step: 0.01,
      unit: "m",
      tooltip: "Of the point that the camera orbits",
    }),
  },
  state: () => ({ ...startPerson(), pitch: -15, heading: 0, distance: Infinity }),
  ready(self) {
    const isUnseen = !self.has(Shape) && self.children.every((child) => child.has(Camera));
    embody(self);
    if (isUnseen)
      void self.world.spawn({ name: "Figure", components: { [Shape.name]: PERSON_SHAPE } }, { parent: self });
    // The first picture is drawn before `process`, and would be taken from the feet.
    const { cameraHeight, cameraDistance } = self.fields;
    self.state.camera = cameraOf(self, Camera, { position: [0, cameraHeight, cameraDistance] });
    self.state.heading = headingOf(self.forward);
  },
  process(self, seconds) {
    const { state, fields } = self;
    state.heading += look(self, seconds);
    const direction = wishedDirection(self.world.input, state.heading);
    if (direction.lengthSq() > 0) turnTowards(self, direction, TURN_SPEED * seconds);
    if (!state.camera?.alive) return;
    const pivot = new Vector3(0, fields.cameraHeight, 0).add(self.worldPosition);
    const gaze = new Euler(MathUtils.degToRad(state.pitch), MathUtils.degToRad(state.heading), 0, "YXZ");
    state.distance = Math.min(
      roomBehind(self, pivot, gaze, fields.cameraDistance),
      state.distance + RETREAT_SPEED * seconds,
    );
    state.camera.worldPosition = new Vector3(0, 0, state.distance).applyEuler(gaze).add(pivot);
    state.camera.lookAt(pivot);
  },
  physicsProcess(self, seconds) {
    walk(self, wishedDirection(self.world.input, self.state.heading), seconds);
  },
});
