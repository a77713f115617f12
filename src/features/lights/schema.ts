import { componentTypes, defineComponent, type Field, field, NODE_TYPE } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";

const light = { tint: "amber", space: "3d", exclusive: NODE_TYPE, omitDefaults: true } as const;
const color = field.color({ default: "#ffffff" });

const candela = (initial: number): Field<number> =>
  field.number({ default: initial, min: 0, max: 1e9, step: 0.1, unit: "cd", tooltip: "Luminous intensity" });

const range = (initial: number, handle: "radius" | "length"): Field<number> =>
  field.number({
    default: initial,
    min: 0,
    max: 4096,
    step: 0.02,
    unit: "m",
    handle,
    tooltip: "Where the light has faded to nothing. Zero means no limit",
  });

const shadows = field.boolean({
  default: true,
  tooltip: "Casts shadows while Lamp Shadows is on in the scene's Rendering settings",
});

const halfAngle = (initial: number, tooltip: string): Field<number> =>
  field.number({ default: initial, min: 0, max: 90, step: 0.2, unit: "°", tooltip });

/** Shines along the node's −Z. A scene that has one is no longer lit by the default sun. */
export const DirectionalLight = defineComponent({
  name: "DirectionalLight",
  icon: "sun",
  ...light,
  fields: {
    color,
    intensity: field.number({ default: 3, min: 0, max: 1e9, step: 0.02, unit: "lx", tooltip: "Illuminance" }),
    shadows: field.boolean({ default: true }),
  },
});

export const PointLight = defineComponent({
  name: "PointLight",
  icon: "bulb",
  ...light,
  fields: { color, intensity: candela(20), range: range(5, "radius"), shadows },
});

/** Shines along the node's −Z. */
export const SpotLight = defineComponent({
  name: "SpotLight",
  icon: "spot",
  ...light,
  fields: {
    color,
    intensity: candela(60),
    range: range(10, "length"),
    innerAngle: halfAngle(20, "From the axis to where the light starts to fade"),
    outerAngle: halfAngle(30, "From the axis to the edge of the light"),
    shadows,
  },
});

export const lightSchema = definePlugin({
  id: "lights/schema",
  reserves: [DirectionalLight.name, PointLight.name, SpotLight.name],
  activate: (context) => context.add(componentTypes, DirectionalLight, PointLight, SpotLight),
});
