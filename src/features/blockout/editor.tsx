import type { ReactNode } from "react";
import { titleCase } from "../../document/index.ts";
import { menuItems, overlays } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { BarItems, Button, barItems, modeStrips, Segmented, useCell, useEditor } from "../../ui/index.ts";
import { KindButtons } from "../mesh-editing/editor.tsx";
import { createMenuItem } from "../nodes/commands.ts";
import { SHAPE_KINDS } from "../shapes/schema.ts";
import { blockoutMode } from "./blockout-mode.ts";
import { drawTool } from "./draw-tool.ts";
import { drawingOverlay } from "./drawing-overlay.ts";

function BlockoutStrip(): ReactNode {
  const editor = useEditor();
  const { armed } = editor.service(drawTool);
  const current = useCell(armed);
  return (
    <>
      <Segmented label="Shape to draw">
        {SHAPE_KINDS.map((kind) => (
          <Button
            key={kind}
            icon={kind}
            title={`Draw ${titleCase(kind)}`}
            aria-pressed={kind === current}
            data-tip-note={kind === current ? "Click again, or press Escape, to stop drawing" : undefined}
            onClick={() =>
              kind === current ? armed.set(undefined) : void editor.invoke("blockout.draw", { kind })
            }
          />
        ))}
      </Segmented>
      <span className="bar-contents" onClickCapture={() => armed.set(undefined)}>
        <BarItems bar="strip" />
      </span>
    </>
  );
}

function Kinds(): ReactNode {
  const editor = useEditor();
  if (useCell(editor.mode) !== blockoutMode.id) return null;
  return (
    <span className="bar-contents" onClickCapture={() => editor.service(drawTool).armed.set(undefined)}>
      <KindButtons />
    </span>
  );
}

export const blockoutEditor = definePlugin({
  id: "blockout/editor",
  requires: ["blockout/commands", "mesh-editing/editor", "shapes/editor"],
  activate(context) {
    context.add(modeStrips, { mode: blockoutMode.id, Body: BlockoutStrip });
    context.add(barItems, { id: "element-kinds", bar: "viewport", Body: Kinds });
    context.add(overlays, drawingOverlay);
    context.add(menuItems, {
      menu: "tools",
      group: "0 blockout",
      submenu: "draw",
      label: "Draw",
      icon: "box",
      shown: ({ tab }) => !tab.scene.is2d,
    });
    // In the scene view, Create arms the drawing. Elsewhere there is nothing to draw on, and it adds a shape at once.
    for (const kind of SHAPE_KINDS) {
      const adding = createMenuItem("2 shapes", kind, {
        name: titleCase(kind),
        components: { Shape: { kind } },
      });
      context.add(
        menuItems,
        { ...adding, shown: (editor, where) => !where.at && !editor.tab.scene.is2d },
        {
          ...adding,
          command: "blockout.draw",
          args: { kind },
          shown: (editor, where) => where.at !== undefined && !editor.tab.scene.is2d,
        },
        {
          menu: "draw",
          group: "",
          command: "blockout.draw",
          args: { kind },
          label: titleCase(kind),
          icon: kind,
        },
      );
    }
  },
});
