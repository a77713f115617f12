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
import type { SceneNode } from "../../scene/index.ts";
import {
  CommandButton,
  type IconDrawing,
  icons,
  inspectorRows,
  PropertyGrid,
  useCell,
  useDerived,
  useEditor,
} from "../../ui/index.ts";
import { brushOf } from "../brush/commands.ts";
import { addBrushInterface, PanelSection, ToolSettings } from "../brush/editor.tsx";
import { paintCommands } from "./commands.ts";
import { Paint } from "./component.ts";
import { PAINT_OPTIONS, type PaintOptions } from "./options.ts";
import { chooseInPanel, chosenOptions, paintMode } from "./paint-mode.ts";
import { describeTexturePaint, describeVertexColors } from "./summary.ts";

const DRAWINGS = {
  paint: IconPaint,
  "paint-brush": IconBrush,
  "paint-erase": IconEraser,
  "paint-fill": IconBucketDroplet,
  "paint-blend": IconBlur,
  "paint-pick": IconColorPicker,
};

const FACTS = { Texture: describeTexturePaint, Vertices: describeVertexColors };

const WITHOUT_IMAGE = { ...PAINT_OPTIONS, tileSize: { ...PAINT_OPTIONS.tileSize, hidden: true } };

function Fact({ describe }: { describe(node: SceneNode): string }): ReactNode {
  const editor = useEditor();
  const text = useDerived([editor.selectionChanged, editor.sceneChanged], () => {
    const node = editor.tab.selection.active;
    return node && describe(node);
  });
  return <span className="field-fact ellipsis">{text}</span>;
}

function PaintPanel(): ReactNode {
  const editor = useEditor();
  useCell(brushOf(editor, paintMode).options);
  const chosen = chosenOptions(editor);
  const choose = (values: PaintOptions): void => chooseInPanel(editor, values);
  return (
    <>
      <PanelSection title="Paint">
        <PropertyGrid
          fields={chosen.image ? PAINT_OPTIONS : WITHOUT_IMAGE}
          value={chosen}
          onChange={choose}
        />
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
    for (const [label, describe] of Object.entries(FACTS)) {
      const Body = (): ReactNode => <Fact describe={describe} />;
      context.add(inspectorRows, { id: `paint ${label}`, component: Paint.name, label, Body });
    }
  },
});
