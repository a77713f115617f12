import {
  type Curve,
  field,
  type JsonObject,
  readField,
  sampleCurve,
  type ValuesOf,
} from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import type { BrushMode, BrushTool } from "./brush-mode.ts";

export const BRUSH_FIELDS = {
  radius: field.number({
    default: 4,
    min: 0.02,
    max: 512,
    unit: "m",
    step: 0.05,
    slider: false,
    tooltip: "[ and ] change it",
  }),
  strength: field.number({ default: 0.5, min: 0, max: 1, step: 0.005 }),
  falloff: field.curve({
    default: [
      { time: 0, value: 1 },
      { time: 1, value: 0 },
    ],
    min: 0,
    max: 1,
    tooltip: "The strength from the brush's centre, on the left, to its rim",
  }),
  spacing: field.number({
    default: 0.25,
    min: 0.05,
    max: 2,
    step: 0.005,
    tooltip: "The way from one stamp to the next, as a share of the radius",
  }),
  pressure: field.flags({
    values: ["strength", "radius"],
    default: ["strength"],
    label: "Pressure",
    tooltip: "What a pen's pressure scales",
  }),
};

export type BrushSettings = ValuesOf<typeof BRUSH_FIELDS>;

const CURVE_STEPS = 128;
const tables = new WeakMap<Curve, Float32Array>();

/** A stamp asks for thousands of samples, so the curve is read once. */
export function falloffOf(curve: Curve, radius: number): (distance: number) => number {
  const table =
    tables.get(curve) ??
    Float32Array.from({ length: CURVE_STEPS + 1 }, (_, step) => sampleCurve(curve, step / CURVE_STEPS));
  tables.set(curve, table);
  return (distance) => {
    const place = (distance / radius) * CURVE_STEPS;
    if (!(place < CURVE_STEPS)) return 0;
    const step = Math.floor(place);
    const low = table[step] as number;
    return low + ((table[step + 1] as number) - low) * (place - step);
  };
}

/** One mode's choices. Each mode keeps its own, as a hill and a crate want brushes of different sizes. */
class BrushState {
  readonly settings: Cell<BrushSettings>;
  readonly tool: Cell<BrushTool>;
  /** By the tool's id. */
  readonly options = new Cell<Readonly<Record<string, JsonObject>>>({});

  constructor(editor: Editor, mode: BrushMode) {
    this.settings = new Cell(readField(field.struct({ fields: BRUSH_FIELDS }), mode.brush) as BrushSettings);
    this.tool = new Cell(mode.tools[0]);
    for (const cell of [this.settings, this.tool]) cell.subscribe(editor.viewport.requestFrame);
    this.tool.subscribe(() => editor.commandStateChanged.emit());
  }

  optionsOf({ id, options = {} }: BrushTool): JsonObject {
    return readField(field.struct({ fields: options }), this.options.value[id]) as JsonObject;
  }

  setOptions({ id }: Pick<BrushTool, "id">, values: JsonObject): void {
    this.options.set({ ...this.options.value, [id]: { ...this.options.value[id], ...values } });
  }
}

const states = defineService(() => new WeakMap<BrushMode, BrushState>());

export function brushOf(editor: Editor, mode: BrushMode): BrushState {
  const known = editor.service(states);
  if (!known.has(mode)) known.set(mode, new BrushState(editor, mode));
  return known.get(mode) as BrushState;
}
