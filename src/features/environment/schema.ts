import { componentTypes, defineComponent, field } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";

export const Environment = defineComponent({
  name: "Environment",
  icon: "sun",
  tint: "amber",
  space: "3d",
  singleton: true,
  omitDefaults: true,
  fields: {
    exposure: field.number({ min: -8, max: 8, step: 0.02, tooltip: "In stops: each one doubles the light" }),
    zenith: field.color({ default: "#3f6fb8", category: "Sky" }),
    horizon: field.color({ default: "#a9bdd6", category: "Sky" }),
    ground: field.color({ default: "#404654", category: "Sky" }),
    hdr: field.asset({
      type: "Panorama",
      label: "HDR",
      category: "Sky",
      tooltip: "An equirectangular .hdr image, which lights the scene and is reflected in it",
    }),
    showHdr: field.boolean({
      default: true,
      label: "Show HDR",
      category: "Sky",
      tooltip: "If off, the HDR only gives light, and the sky keeps its colors",
    }),
    hdrAngle: field.number({
      min: -180,
      max: 180,
      step: 0.5,
      unit: "°",
      label: "HDR Angle",
      category: "Sky",
    }),
    ambient: field.number({
      default: 1,
      min: 0,
      max: 8,
      step: 0.01,
      category: "Light",
      tooltip: "Multiplies the light from the HDR, or from above and below",
    }),
    lightAbove: field.color({
      default: "#cddbf7",
      label: "Above",
      category: "Light",
      tooltip: "The ambient light on what faces up, when there is no HDR",
    }),
    lightBelow: field.color({
      default: "#9a8e84",
      label: "Below",
      category: "Light",
      tooltip: "The ambient light on what faces down, when there is no HDR",
    }),
    defaultSun: field.boolean({
      default: true,
      category: "Light",
      tooltip: "Shines while the scene has no directional light",
    }),
    fog: field.boolean({ category: "Fog" }),
    fogColor: field.color({ default: "#a9bdd6", category: "Fog" }),
    fogStart: field.number({ default: 10, min: 0, max: 1e5, step: 0.1, unit: "m", category: "Fog" }),
    fogEnd: field.number({
      default: 100,
      min: 0,
      max: 1e5,
      step: 0.5,
      unit: "m",
      category: "Fog",
      tooltip: "Nothing shows beyond this distance",
    }),
  },
});

export const environmentSchema = definePlugin({
  id: "environment/schema",
  reserves: [Environment.name],
  activate: (context) => context.add(componentTypes, Environment),
});
