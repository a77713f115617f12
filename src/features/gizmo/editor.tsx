import { IconArrowBarUp, IconWorld } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { titleCase } from "../../document/index.ts";
import { keyBindings, menuItems, overlays, pinnedGizmos, pointerHandlers } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import {
  barItems,
  CommandButton,
  icons,
  MenuButton,
  Segmented,
  useCell,
  useDerived,
  useEditor,
} from "../../ui/index.ts";
import { personalPins, setPivot, setSpace, setTool, togglePin } from "./commands.ts";
import { gizmoHandler, gizmoOverlay } from "./gizmo-input.ts";
import { gizmoState, PIVOTS, type Pivot, TOOLS } from "./gizmo-state.ts";

const TOOL_KEYS = { select: "Q", move: "W", rotate: "E", scale: "R" } as const;

const SPACE_ICONS = { global: "world", local: "box", normal: "normal" } as const;

const PIVOT_TITLES: Record<Pivot, string> = {
  median: "Median",
  active: "Active Node",
  individual: "Individual Origins",
  bounds: "Bounds Centre",
};

function GizmoBar(): ReactNode {
  const editor = useEditor();
  const state = editor.service(gizmoState);
  const pivot = useCell(state.pivot);
  const spaces = useDerived([editor.commandStateChanged], () => state.spaces);
  return (
    <>
      <Segmented label="Tool">
        {TOOLS.map((tool) => (
          <CommandButton
            key={tool}
            command={setTool.id}
            args={{ tool }}
            icon={tool === "select" ? "pointer" : tool}
            title={`${titleCase(tool)} tool`}
          />
        ))}
      </Segmented>
      <Segmented label="Axes" className="shrinks">
        {spaces.map((space) => (
          <CommandButton
            key={space}
            command={setSpace.id}
            args={{ space }}
            icon={SPACE_ICONS[space]}
            label={titleCase(space)}
            title={`Use ${space} axes. T switches`}
          />
        ))}
      </Segmented>
      <span className="bar-divider" />
      <span className="bar-label">Pivot</span>
      <MenuButton
        menu="pivot"
        icon="focus"
        label={titleCase(pivot)}
        title="The pivot to rotate and scale about"
      />
    </>
  );
}

export const gizmoEditor = definePlugin({
  id: "gizmo/editor",
  requires: ["gizmo/commands", "nodes/commands"],
  activate(context) {
    context.add(pinnedGizmos, personalPins);
    for (const menu of ["viewport", "node"])
      context.add(menuItems, { menu, group: "4 scope", command: togglePin.id, icon: "move" });
    context.add(pointerHandlers, gizmoHandler);
    context.add(overlays, gizmoOverlay);
    context.add(icons, { name: "world", Svg: IconWorld }, { name: "normal", Svg: IconArrowBarUp });
    context.add(barItems, { id: "gizmo", bar: "strip", Body: GizmoBar });
    context.add(keyBindings, { chord: "T", command: setSpace.id });
    for (const tool of TOOLS)
      context.add(keyBindings, {
        chord: TOOL_KEYS[tool],
        command: setTool.id,
        args: { tool },
        label: `${titleCase(tool)} Tool`,
      });
    for (const mode of PIVOTS) {
      context.add(menuItems, {
        menu: "pivot",
        group: "",
        command: setPivot.id,
        args: { mode },
        label: PIVOT_TITLES[mode],
      });
    }
  },
});

export { gizmoHandler };
