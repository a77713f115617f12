import { IconArrowsUp, IconCircleFilled, IconShadow, IconStack2, IconWorld } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { titleCase } from "../../document/index.ts";
import { type CommandItem, commands, type Editor, keyBindings, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { barItems, icons, MenuButton, useDerived, useEditor } from "../../ui/index.ts";
import { QUALITY_LEVELS, qualitySetting, viewportEditor } from "../viewport/editor.tsx";
import { NORMALS_LOOK, UNLIT_LOOK, WIREFRAME_LOOK } from "./looks.ts";
import { OverlayMenu, overlayItems, showOverlay } from "./overlay-menu.tsx";
import { LIT, setViewMode, shownMode, type ViewMode, viewModes } from "./view-modes.ts";

export { type ViewMode, viewModes } from "./view-modes.ts";

const MODES: readonly ViewMode[] = [
  LIT,
  { id: "unlit", title: "Unlit", icon: "view-unlit", look: UNLIT_LOOK },
  { id: "wireframe", title: "Wireframe", icon: "view-wireframe", look: WIREFRAME_LOOK },
  { id: "normals", title: "Normals", icon: "view-normals", look: NORMALS_LOOK },
];

const ICONS = {
  overlays: IconStack2,
  "view-lit": IconShadow,
  "view-unlit": IconCircleFilled,
  "view-wireframe": IconWorld,
  "view-normals": IconArrowsUp,
};

const in3d = ({ tab }: Editor): boolean => !tab.scene.is2d;

/** A mode's row in the menu. */
export function viewModeItem({ id, title }: ViewMode): CommandItem {
  return {
    menu: "view-mode",
    group: "1 modes",
    command: setViewMode.id,
    args: { mode: id },
    label: title,
    shown: in3d,
  };
}

function ViewModeMenu(): ReactNode {
  const editor = useEditor();
  const { mode } = editor.service(shownMode);
  const { title, icon } = useDerived([mode], () => mode.value);
  const quality = useDerived([editor.settings.changed], () => editor.settings.get(qualitySetting));
  const isShown = useDerived([editor.cameraChanged], () => in3d(editor));
  // A lowered quality hides effects, which must not look like a fault.
  const label = quality === "high" ? title : `${title} · ${titleCase(quality)} Quality`;
  return isShown ? <MenuButton menu="view-mode" icon={icon} label={label} /> : null;
}

export const viewModeEditor = definePlugin({
  id: "view-modes/editor",
  requires: [viewportEditor.id],
  activate(context) {
    context.add(icons, ...Object.entries(ICONS).map(([name, Svg]) => ({ name, Svg })));
    context.add(viewModes, ...MODES);
    context.add(commands, setViewMode, showOverlay);
    context.add(menuItems, overlayItems);
    context.add(keyBindings, { chord: "Shift+Z", command: setViewMode.id });
    context.add(
      barItems,
      { id: "view-mode", bar: "viewport", Body: ViewModeMenu },
      { id: "overlays", bar: "viewport", Body: OverlayMenu },
    );
    context.add(
      menuItems,
      { menu: "view", group: "5 mode", submenu: "view-mode", label: "Mode and Quality", icon: LIT.icon },
      { menu: "view", group: "5 mode", submenu: "overlays", label: "Overlays", icon: "overlays" },
      ...MODES.map(viewModeItem),
      ...QUALITY_LEVELS.map((level) => ({
        menu: "view-mode",
        group: "2 quality",
        command: "view.quality",
        args: { level },
        label: `${titleCase(level)} Quality`,
      })),
    );
  },
});
