import {
  componentTypes,
  defineComponent,
  defineResource,
  type Field,
  field,
  resourceTypes,
  type Space,
} from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";

/** In metres a second squared. */
export const GRAVITY = 9.81;
export const UNITS_PER_METRE: Readonly<Record<Space, number>> = { "3d": 1, "2d": 100 };

const LAYERS = ["1", "2", "3", "4", "5", "6", "7", "8"] as const;
const FAR = 1e6;

function whenField(name: string, ...values: (string | boolean)[]): Required<Pick<Field, "shownWhen">> {
  return { shownWhen: { field: name, values } };
}

export const PhysicsMaterial = defineResource({
  name: "PhysicsMaterial",
  icon: "material",
  tint: "green",
  omitDefaults: true,
  fields: {
    friction: field.number({
      default: 0.6,
      min: 0,
      max: 2,
      step: 0.005,
      tooltip: "Of two that touch, the lower counts",
    }),
    bounce: field.number({
      min: 0,
      max: 1,
      step: 0.005,
      tooltip: "The share of speed kept in a bounce. Of two that touch, the higher counts",
    }),
    density: field.number({
      default: 100,
      min: 0.001,
      max: FAR,
      step: 1,
      unit: "kg/m³",
      tooltip: "In 2D, the mass of a square of 100 px",
    }),
  },
});

const ifDynamic = whenField("type", "dynamic");

export const RigidBody = defineComponent({
  name: "RigidBody",
  icon: "box",
  tint: "green",
  omitDefaults: true,
  fields: {
    type: field.enum({
      values: ["dynamic", "kinematic", "static"],
      tooltip: "Physics moves a dynamic body. Scripts move a kinematic one, and it pushes and carries others",
    }),
    mass: field.number({
      min: 0,
      max: 1e9,
      step: 0.1,
      unit: "kg",
      tooltip: "At 0, it follows from density and volume",
      ...ifDynamic,
    }),
    linearDamping: field.number({ min: 0, max: 1000, step: 0.01, ...ifDynamic }),
    angularDamping: field.number({ min: 0, max: 1000, step: 0.01, ...ifDynamic }),
    gravityScale: field.number({ default: 1, min: -1000, max: 1000, step: 0.01, ...ifDynamic }),
    lockRotation: field.boolean({ tooltip: "Only scripts turn it", ...ifDynamic }),
    continuous: field.boolean({
      tooltip: "Keeps a fast body from passing through other moving bodies",
      ...ifDynamic,
    }),
  },
});

const surfaceFields = {
  trigger: field.boolean({ tooltip: "Things pass through it, and scripts hear them enter and leave" }),
  material: field.resource({ type: PhysicsMaterial.name }),
  layer: field.number({ default: 1, min: 1, max: LAYERS.length, integer: true, category: "Layers" }),
  collidesWith: field.flags({
    values: LAYERS,
    default: LAYERS,
    category: "Layers",
    tooltip: "Two colliders meet only if each lists the other's layer",
  }),
};

const metres = { min: 0, max: FAR, step: 0.01, unit: "m" };
const pixels = { min: 0, max: FAR, step: 0.5, unit: "px" };

/** Its primitives stand on `offset`, as a shape stands on its origin. */
export const Collider = defineComponent({
  name: "Collider",
  icon: "box",
  tint: "green",
  space: "3d",
  omitDefaults: true,
  fields: {
    shape: field.enum({
      values: ["auto", "box", "sphere", "capsule", "cylinder", "convex", "mesh", "none"],
      tooltip: "Auto, convex and mesh follow the node's geometry",
    }),
    size: field.vec3({ default: [1, 1, 1], ...metres, ...whenField("shape", "box") }),
    radius: field.number({ default: 0.5, ...metres, ...whenField("shape", "sphere", "capsule", "cylinder") }),
    height: field.number({ default: 2, ...metres, ...whenField("shape", "capsule", "cylinder") }),
    offset: field.vec3({
      ...metres,
      min: -FAR,
      tooltip: "The centre of its base",
      ...whenField("shape", "box", "sphere", "capsule", "cylinder"),
    }),
    ...surfaceFields,
  },
});

/** Its primitives are centred on `offset`, as a sprite is on its origin. */
export const Collider2D = defineComponent({
  name: "Collider2D",
  title: "Collider 2D",
  icon: "box",
  tint: "green",
  space: "2d",
  omitDefaults: true,
  fields: {
    shape: field.enum({
      values: ["auto", "rectangle", "circle", "capsule", "none"],
      tooltip: "Auto is the sprite's rectangle",
    }),
    size: field.vec2({ default: [32, 32], ...pixels, ...whenField("shape", "rectangle") }),
    radius: field.number({ default: 16, ...pixels, ...whenField("shape", "circle", "capsule") }),
    height: field.number({ default: 64, ...pixels, ...whenField("shape", "capsule") }),
    offset: field.vec2({
      ...pixels,
      min: -FAR,
      tooltip: "Its centre",
      ...whenField("shape", "rectangle", "circle", "capsule"),
    }),
    ...surfaceFields,
  },
});

const signed = { min: -FAR, max: FAR, step: 0.01 };
const ifOnAxis = whenField("type", "hinge", "slider");
const ifTether = whenField("type", "spring", "rope");
const ifSpring = whenField("type", "spring");
const ALONG_AXIS = "Degrees for a hinge, and a length for a slider";

export const Joint = defineComponent({
  name: "Joint",
  icon: "nodes",
  tint: "green",
  omitDefaults: true,
  fields: {
    type: field.enum({ values: ["fixed", "hinge", "ball", "slider", "spring", "rope"] }),
    other: field.node({ tooltip: "With none, the body is joined to the world" }),
    anchor: field.vec3({ ...signed, tooltip: "Where it holds this body, in this node's space" }),
    axis: field.vec3({
      default: [0, 1, 0],
      ...signed,
      tooltip: "In this node's space. A hinge in 2D turns about Z",
      ...ifOnAxis,
    }),
    limited: field.boolean(ifOnAxis),
    min: field.number({ default: -90, ...signed, tooltip: ALONG_AXIS, ...whenField("limited", true) }),
    max: field.number({ default: 90, ...signed, tooltip: ALONG_AXIS, ...whenField("limited", true) }),
    motorSpeed: field.number({ ...signed, tooltip: `${ALONG_AXIS}, each second`, ...ifOnAxis }),
    motorForce: field.number({
      min: 0,
      max: 1e9,
      step: 1,
      tooltip: "The most that the motor gives, in N or N·m. At 0 it is off",
      ...ifOnAxis,
    }),
    otherAnchor: field.vec3({
      ...signed,
      tooltip: "The far end, in the other node's space, or else in the world",
      ...ifTether,
    }),
    length: field.number({
      ...signed,
      min: 0,
      tooltip: "At 0, the distance between its ends at the start",
      ...ifTether,
    }),
    stiffness: field.number({ default: 2000, min: 0, max: 1e9, step: 1, unit: "N/m", ...ifSpring }),
    damping: field.number({ default: 100, min: 0, max: 1e9, step: 0.1, unit: "N·s/m", ...ifSpring }),
    collide: field.boolean({ tooltip: "Lets the two bodies collide with each other" }),
  },
});

export const physicsSchema = definePlugin({
  id: "physics/schema",
  reserves: [RigidBody.name, Collider.name, Collider2D.name, Joint.name, PhysicsMaterial.name],
  activate(context) {
    context.add(componentTypes, RigidBody, Collider, Collider2D, Joint);
    context.add(resourceTypes, PhysicsMaterial);
  },
});
