import type { ReactNode } from "react";
import { titleCase } from "../../document/index.ts";
import {
  commands,
  type Editor,
  keyBindings,
  menuItems,
  overlays,
  pointerHandlers,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { barItems, MenuButton, useDerived, useEditor } from "../../ui/index.ts";
import { cameraHandler } from "./camera-drag.ts";
import { flatCameraHandler, setZoom } from "./flat-navigation.ts";
import { orientationHandler, orientationOverlay } from "./orientation-widget.ts";
import { axisView, frameAll, frameSelection, SIDES, setProjection, sideOf } from "./view-commands.ts";

export { easing } from "./easing.ts";

const ZOOM_PERCENTS = [25, 50, 100, 200, 400, 800];

const in2d = ({ tab }: Editor): boolean => tab.camera.flat;
const in3d = ({ tab }: Editor): boolean => !tab.camera.flat;

function ProjectionMenu(): ReactNode {
  const editor = useEditor();
  const label = useDerived([editor.cameraChanged], () => {
    const { camera } = editor.tab;
    if (camera.flat) return `${Math.round(camera.zoom * 100)}%`;
    const side = sideOf(camera);
    const projection = camera.isOrthographic ? "Orthographic" : "Perspective";
    return side ? `${titleCase(side)} ${projection}` : projection;
  });
  return <MenuButton menu="projection" icon={in2d(editor) ? "search" : "camera"} label={label} />;
}

export const navigationEditor = definePlugin({
  id: "navigation/editor",
  activate(context) {
    context.add(commands, frameSelection, frameAll, axisView, setProjection, setZoom);
    context.add(pointerHandlers, orientationHandler, cameraHandler, flatCameraHandler);
    context.add(overlays, orientationOverlay);
    context.add(barItems, { id: "projection", bar: "viewport", Body: ProjectionMenu });
    context.add(
      keyBindings,
      { chord: "F", command: frameSelection.id },
      { chord: "Home", command: frameAll.id },
      { chord: "0", command: setZoom.id, args: { percent: 100 } },
      { chord: "Numpad5", command: setProjection.id },
      { chord: "Numpad1", command: axisView.id, args: { side: "front" } },
      { chord: "Numpad3", command: axisView.id, args: { side: "right" } },
      { chord: "Numpad7", command: axisView.id, args: { side: "top" } },
    );
    for (const menu of ["view", "viewport", "node"]) {
      context.add(menuItems, { menu, group: "4 frame", command: frameSelection.id, icon: "focus" });
    }
    context.add(menuItems, { menu: "view", group: "4 frame", command: frameAll.id });
    for (const menu of ["view", "projection"]) {
      for (const percent of ZOOM_PERCENTS) {
        const label = `Zoom ${percent}%`;
        context.add(menuItems, {
          menu,
          group: "5 zoom",
          command: setZoom.id,
          args: { percent },
          label,
          shown: in2d,
        });
      }
      for (const projection of ["perspective", "orthographic"]) {
        const label = titleCase(projection);
        context.add(menuItems, {
          menu,
          group: "5 projection",
          command: setProjection.id,
          args: { projection },
          shown: in3d,
          label,
        });
      }
      for (const side of SIDES) {
        context.add(menuItems, {
          menu,
          group: "6 sides",
          command: axisView.id,
          args: { side },
          shown: in3d,
          label: titleCase(side),
        });
      }
    }
  },
});
