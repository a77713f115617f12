import {
  componentTypes,
  defineComponent,
  type Field,
  type Fields,
  field,
  own,
  readValues,
  type Schema,
  type ValuesOf,
  type Vec3,
} from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import {
  compareTreeOrder,
  defineMeshSource,
  loadBlocks,
  meshSources,
  NO_PARTS,
  type Scene,
  type SceneNode,
} from "../../scene/index.ts";

const FAR = 1e6;
const metres = { step: 0.01, unit: "m" };
const common = { tint: "accent", space: "3d", omitDefaults: true } as const;

export const BAKE_FIELDS = {
  agentRadius: field.number({
    default: 0.4,
    min: 0,
    max: 5,
    ...metres,
    tooltip: "How far it keeps from walls and edges",
  }),
  agentHeight: field.number({
    default: 1.8,
    min: 0.2,
    max: 10,
    ...metres,
    tooltip: "The headroom that it needs",
  }),
  stepHeight: field.number({
    default: 0.35,
    min: 0,
    max: 5,
    ...metres,
    tooltip: "The highest ledge that it walks up",
  }),
  maxSlope: field.number({ default: 45, min: 0, max: 80, step: 0.5, unit: "°" }),
  cellSize: field.number({
    default: 0.2,
    min: 0.05,
    max: 2,
    ...metres,
    tooltip: "Smaller cells find narrower gaps, and take longer to bake",
  }),
};

export type BakeSettings = ValuesOf<typeof BAKE_FIELDS>;

/** Its tiles are in the world, wherever its node is. */
export const Navmesh = defineComponent({
  name: "Navmesh",
  icon: "navmesh",
  ...common,
  singleton: true,
  fields: {
    ...BAKE_FIELDS,
    tiles: field.blocks({ stride: 4 }),
    /** The fingerprint of all that the tiles were baked from. It is empty before the first bake. */
    bakedFrom: field.string({ hidden: true, travels: false }),
  },
});

export type VolumeType = Schema<{ size: Field<Vec3> }>;

/** A volume stands on its node's origin, as a shape does. */
function defineVolume(name: string, icon: string, size: Vec3): VolumeType {
  const fields = { size: field.vec3({ default: size, min: 0.01, max: FAR, ...metres }) };
  return defineComponent({ name, icon, ...common, fields });
}

export const NavBounds = defineVolume("NavBounds", "nav-bounds", [20, 10, 20]);
export const NavExclusion = defineVolume("NavExclusion", "nav-exclusion", [2, 2, 2]);

export const NavLink = defineComponent({
  name: "NavLink",
  icon: "nav-link",
  ...common,
  fields: {
    end: field.vec3({
      default: [0, 0, -3],
      min: -FAR,
      max: FAR,
      ...metres,
      tooltip: "In this node's space. The link starts at its origin",
    }),
    twoWay: field.boolean({ default: true }),
  },
});

/** The exclusive group of the components that walk their node about. */
export const CONTROLLER_GROUP = "controller";

export const NavAgent = defineComponent({
  name: "NavAgent",
  icon: "nav-agent",
  ...common,
  exclusive: CONTROLLER_GROUP,
  fields: {
    goal: field.enum({ values: ["node", "point"] }),
    target: field.node({
      tooltip: "It follows this node. With none, it waits for a script",
      shownWhen: { field: "goal", values: ["node"] },
    }),
    point: field.vec3({
      min: -FAR,
      max: FAR,
      ...metres,
      tooltip: "In the world",
      shownWhen: { field: "goal", values: ["point"] },
    }),
    speed: field.number({ default: 3.5, min: 0, max: 1000, step: 0.05, unit: "m/s" }),
    turnSpeed: field.number({
      default: 540,
      min: 0,
      max: 1e5,
      step: 5,
      unit: "°/s",
      tooltip: "At 0, it never turns",
    }),
    stopDistance: field.number({
      min: 0,
      max: 1000,
      ...metres,
      tooltip: "How far short of its goal it stops",
    }),
    jumpHeight: field.number({
      default: 0.5,
      min: 0,
      max: 100,
      ...metres,
      tooltip: "Of its arc over a link. At 0, it crosses in a straight line",
    }),
  },
});

export function valuesOn<F extends Fields>(node: SceneNode | undefined, schema: Schema<F>): ValuesOf<F> {
  return readValues(schema, own(node?.record.components, schema.name));
}

/** One inside an instance does not count, as its tiles lie where its own scene had them. */
export function navmeshNodeOf(scene: Scene): SceneNode | undefined {
  return [...scene.withComponent(Navmesh.name)].filter((node) => !node.isInner).sort(compareTreeOrder)[0];
}

export const navmeshSchema = definePlugin({
  id: "navmesh/schema",
  activate(context) {
    context.add(componentTypes, Navmesh, NavBounds, NavExclusion, NavLink, NavAgent);
    // It has no geometry to draw in a game. Asking for its tiles here has them loaded with the scene.
    const loadTiles = defineMeshSource(Navmesh, ({ tiles }, assets) => {
      loadBlocks(assets, tiles);
      return NO_PARTS;
    });
    context.add(meshSources, loadTiles);
  },
});
