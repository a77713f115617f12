import { defineComponent, type Field, field, NODE_TYPE, type ValuesOf } from "../../document/index.ts";
import { FONT_FILE } from "../fonts/schema.ts";

const common = { icon: "font", tint: "accent", exclusive: NODE_TYPE, omitDefaults: true } as const;

const wording = {
  text: field.string({ default: "Text", editor: "lines" }),
  font: field.asset({ type: FONT_FILE.name, tooltip: "With none, it is set in Inter" }),
};

const setting = {
  align: field.enum({
    values: ["left", "center", "right"],
    default: "center",
    tooltip: "How the lines meet the node's origin",
  }),
  anchor: field.enum({
    values: ["top", "middle", "bottom"],
    default: "middle",
    tooltip: "Which part of the text is level with the node's origin",
  }),
  lineHeight: field.number({
    default: 1.2,
    min: 0.1,
    max: 10,
    step: 0.01,
    slider: false,
    tooltip: "In multiples of the size",
  }),
};

const wrapWidth = (unit: string, step: number): Field<number> =>
  field.number({
    min: 0,
    max: 100_000,
    step,
    unit,
    label: "Wrap Width",
    tooltip: "Longer lines wrap. Zero means never",
  });

export const Text = defineComponent({
  name: "Text",
  space: "3d",
  ...common,
  fields: {
    ...wording,
    size: field.number({ default: 0.5, min: 0.001, max: 1000, step: 0.005, unit: "m" }),
    color: field.color(),
    width: wrapWidth("m", 0.02),
    ...setting,
  },
});

export const Text2D = defineComponent({
  name: "Text2D",
  title: "Text 2D",
  space: "2d",
  ...common,
  fields: {
    ...wording,
    size: field.number({ default: 24, min: 1, max: 1024, step: 0.25, unit: "px" }),
    color: field.color(),
    opacity: field.number({ default: 1, min: 0, max: 1, step: 0.005 }),
    width: wrapWidth("px", 1),
    ...setting,
    order: field.number({
      min: -1e6,
      max: 1e6,
      integer: true,
      label: "Draw Order",
      tooltip: "Higher is in front, among sprites too",
    }),
  },
});

export type TextValues = ValuesOf<typeof Text.fields>;
export type Text2DValues = ValuesOf<typeof Text2D.fields>;
