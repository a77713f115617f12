import { field } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { defineBrushTool } from "../brush/commands.ts";
import { type Layer, MOST_LAYERS } from "./component.ts";
import { mixIn, rubOff } from "./layer-weights.ts";
import { WEIGHTS } from "./sheet.ts";
import { sheetStamper } from "./sheet-stamper.ts";
import { requireGround } from "./terrain-targets.ts";
import { forSamplesIn } from "./workpiece.ts";

export function requireLayer(layers: readonly Layer[], index: number): Layer {
  const layer = layers[index];
  if (layer) return layer;
  const names = layers.map(({ name }, place) => `${place} (${name})`);
  throw new UserError(`The terrain has no layer ${index}. It has ${names.join(", ")}.`);
}

export const paint = defineBrushTool({
  id: "paint",
  title: "Paint",
  icon: "terrain-paint",
  chord: "P",
  hint: "Paint the chosen layer",
  invertedHint: "Rub it off",
  options: { layer: field.number({ default: 1, integer: true, min: 0, max: MOST_LAYERS - 1, hidden: true }) },
  begin(start) {
    const { layer } = start.options;
    const { name } = requireLayer(requireGround(start.editor, start.hit.node).values.layers, layer);
    const noneToRub =
      layer === 0 ? `${name} lies under the other layers: paint one over it` : `There is no ${name} here`;
    return sheetStamper(start, WEIGHTS, {
      apply(patch, { area, weightAt }, { invert }) {
        const change = invert ? rubOff : mixIn;
        forSamplesIn(area, (column, row) =>
          change(patch.samples, patch.indexOf(column, row), layer, weightAt(column, row)),
        );
      },
      whyNothing: start.invert ? noneToRub : `The ground here is all ${name} already`,
    });
  },
});
