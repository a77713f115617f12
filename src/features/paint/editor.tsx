import {
  IconBlur,
  IconBrush,
  IconBucketDroplet,
  IconColorPicker,
  IconEraser,
  IconPaint,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import { definePlugin } from "../../plugin/index.ts";
import { CommandButton, type IconDrawing, icons, PropertyGrid, useCell, useEditor } from "../../ui/index.ts";
import { brushOf } from "../brush/commands.ts";
import { addBrushInterface, PanelSection, ToolSettings } from "../brush/editor.tsx";
import { paintCommands } from "./commands.ts";
import { PAINT_OPTIONS, type PaintOptions } from "./options.ts";
import { chooseOptions, chosenOptions, paintMode } from "./paint-mode.ts";

const DRAWINGS = {
  paint: IconPaint,
  "paint-brush": IconBrush,
  "paint-erase": IconEraser,
  "paint-fill": IconBucketDroplet,
  "paint-blend": IconBlur,
  "paint-pick": IconColorPicker,
};

function PaintPanel(): ReactNode {
  const editor = useEditor();
  useCell(brushOf(editor, paintMode).options);
  const chosen = chosenOptions(editor);
  const choose = (values: PaintOptions): void => {
    // Whoever chooses an image expects its own colours, and not the last colour times them.
    const isNewImage = values.image !== null && chosen.image === null;
    chooseOptions(editor, isNewImage ? { ...values, color: "#ffffff" } : values);
  };
  return (
    <>
      <PanelSection title="Paint">
        <PropertyGrid fields={PAINT_OPTIONS} value={chosen} onChange={choose} />
        <div className="mode-actions">
          <CommandButton command="paint.clear" icon="paint-erase" label="Clear Selected Nodes" />
        </div>
      </PanelSection>
      <ToolSettings mode={paintMode} />
    </>
  );
}

export const paintEditor = definePlugin({
  id: "paint/editor",
  requires: [paintCommands.id],
  activate(context) {
    for (const [name, Svg] of Object.entries(DRAWINGS)) context.add(icons, { name, Svg } as IconDrawing);
    addBrushInterface(context, paintMode, PaintPanel);
  },
});
