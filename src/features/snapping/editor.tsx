import {
  IconAngle,
  IconArrowBarToDown,
  IconGrid4x4,
  IconMagnet,
  IconPoint,
  IconResize,
  IconTexture,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { titleCase } from "../../document/index.ts";
import { type CommandItem, commands, defineCommand, menuItems } from "../../editor/index.ts";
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
import { setSnapping, toggleSnapping } from "./commands.ts";

const STEPS = {
  grid: {
    title: "Grid step in metres",
    unit: " m",
    icon: "snap-grid",
    presets: [0.01, 0.1, 0.25, 0.5, 1, 2, 4],
  },
  pixels: { title: "Grid step in pixels", unit: " px", icon: "snap-grid", presets: [1, 2, 4, 8, 16, 32, 64] },
  angle: { title: "Angle step in degrees", unit: "°", icon: "snap-angle", presets: [1, 5, 15, 30, 45, 90] },
  scale: { title: "Scale step", unit: "×", icon: "snap-scale", presets: [0.01, 0.1, 0.25, 0.5, 1] },
} as const;

const TARGETS = {
  Grid: { target: "grid" },
  Vertex: { target: "vertex" },
  "Vertex to Vertex": { target: "vertex", fromVertex: true },
  Surface: { target: "surface" },
  "Surface, Aligned to Its Normal": { target: "surface", alignToNormal: true },
};

type StepName = keyof typeof STEPS;
const STEP_NAMES = Object.keys(STEPS) as [StepName, ...StepName[]];

function parseStep(text: string): number {
  return Number(text.trim().replace(",", "."));
}

const askForStep = defineCommand({
  id: "snap.askStep",
  title: "Other Step…",
  args: z.strictObject({ name: z.enum(STEP_NAMES) }),
  async run({ editor, dialogs }, { name }) {
    const fits = (text: string): boolean =>
      setSnapping.args?.safeParse({ [name]: parseStep(text) }).success === true;
    const text = await dialogs?.askText({
      title: "Snapping",
      label: STEPS[name].title,
      initial: String(editor.snapping.settings.value[name]),
      confirm: "Set",
      check: (typed) => (fits(typed) ? undefined : "Type a number from 0.0001 to 100000."),
    });
    if (text !== undefined) await editor.run(setSnapping.id, { [name]: parseStep(text) });
  },
});

function SnapBar(): ReactNode {
  const editor = useEditor();
  const settings = useCell(editor.snapping.settings);
  const is2d = useDerived([editor.tabs.active], () => editor.tab.scene.is2d);
  const shown = [is2d ? "pixels" : "grid", "angle", "scale"] as const;
  return (
    <>
      <span className="bar-divider" />
      <span className="bar-label">Snap</span>
      <Segmented label="Snapping">
        <CommandButton
          command={toggleSnapping.id}
          icon="magnet"
          title="Snap. Holding Ctrl in a drag inverts it"
        />
        <MenuButton
          menu="snap-target"
          icon={`snap-to-${settings.target}`}
          label={titleCase(settings.target)}
          title="What to snap to"
        />
        {shown.map((name) => (
          <MenuButton
            key={name}
            menu={`snap-${name}`}
            icon={STEPS[name].icon}
            label={settings[name] + STEPS[name].unit}
            title={STEPS[name].title}
          />
        ))}
      </Segmented>
    </>
  );
}

function setting(menu: string, label: string, args: object): CommandItem {
  return { menu, group: "1", command: setSnapping.id, label, args };
}

export const snappingEditor = definePlugin({
  id: "snapping/editor",
  requires: ["snapping/commands"],
  activate(context) {
    context.add(commands, askForStep);
    context.add(barItems, { id: "snapping", bar: "tools", Body: SnapBar });
    const drawings = {
      magnet: IconMagnet,
      drop: IconArrowBarToDown,
      "snap-grid": IconGrid4x4,
      "snap-angle": IconAngle,
      "snap-scale": IconResize,
      "snap-to-grid": IconGrid4x4,
      "snap-to-vertex": IconPoint,
      "snap-to-surface": IconTexture,
    };
    for (const [name, Svg] of Object.entries(drawings)) context.add(icons, { name, Svg });
    for (const [label, choice] of Object.entries(TARGETS)) {
      const args = { enabled: true, alignToNormal: false, fromVertex: false, ...choice };
      context.add(menuItems, setting("snap-target", label, args));
    }
    for (const name of STEP_NAMES) {
      const menu = `snap-${name}`;
      for (const value of STEPS[name].presets)
        context.add(menuItems, setting(menu, value + STEPS[name].unit, { [name]: value }));
      context.add(menuItems, { menu, group: "2", command: askForStep.id, args: { name } });
    }
  },
});
