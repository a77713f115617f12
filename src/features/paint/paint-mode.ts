import { defineService, type Editor } from "../../editor/index.ts";
import { raycast } from "../../scene/index.ts";
import { type BrushMode, brushOf } from "../brush/commands.ts";
import { whyNotPaintable } from "./easel.ts";
import { PAINT_OPTIONS, type PaintOptions } from "./options.ts";
import { blend, erase, fill, paint, pickTool } from "./tools.ts";

export function chosenOptions(editor: Editor): PaintOptions {
  return brushOf(editor, paintMode).optionsOf(paint) as PaintOptions;
}

export function chooseOptions(editor: Editor, values: Partial<PaintOptions>): void {
  const brush = brushOf(editor, paintMode);
  for (const tool of paintMode.tools) brush.setOptions(tool, values);
  paint.load?.(editor, chosenOptions(editor));
  editor.viewport.requestFrame();
}

const lastColors = defineService(() => ({ plain: PAINT_OPTIONS.color.default, tint: "#ffffff" }));

function roleOfColor({ image, layer }: PaintOptions): "plain" | "tint" {
  return image !== null && layer === "texture" ? "tint" : "plain";
}

/** An image is expected in its own colours, and its white would hardly show as paint, so each role keeps its colour. */
export function chooseInPanel(editor: Editor, values: PaintOptions): void {
  const [chosen, colors] = [chosenOptions(editor), editor.service(lastColors)];
  const [before, after] = [roleOfColor(chosen), roleOfColor(values)];
  colors[before] = chosen.color;
  chooseOptions(editor, before === after ? values : { ...values, color: colors[after] });
}

export const paintMode: BrushMode = {
  id: "paint",
  title: "Paint",
  icon: "paint",
  chord: "Shift+C",
  brush: { radius: 0.5 },
  tools: [
    paint,
    erase,
    fill,
    blend,
    pickTool((editor, color) => chooseOptions(editor, { color, image: null })),
  ],
  surfaceAt(editor, ray) {
    const hit = raycast(editor.tab.scene, ray);
    return hit && whyNotPaintable(editor, hit.node) === undefined ? hit : undefined;
  },
  whyMissed(editor, ray) {
    const hit = raycast(editor.tab.scene, ray);
    return (hit && whyNotPaintable(editor, hit.node)) ?? "There is no shape, mesh or model under the brush";
  },
};
