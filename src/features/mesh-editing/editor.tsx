import { commands, menuItems, overlays, pointerHandlers } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { barItems, icons, inspectorRows, pathIcon } from "../../ui/index.ts";
import { EditableMesh } from "../meshes/schema.ts";
import { Shape } from "../shapes/schema.ts";
import { dropActions } from "../viewport/editor.tsx";
import { elementOverlay } from "./element-overlay.ts";
import { elementHandler } from "./element-picking.ts";
import { paintFaceOnDrop } from "./face-drop.ts";
import { frameElements } from "./frame-elements.ts";
import { FaceRows, MeshSummary } from "./inspector-rows.tsx";
import "./mesh-editing.css";
import { MeshTools } from "./mesh-tools.tsx";
import { WIDENINGS } from "./selection-commands.ts";

export { KindButtons } from "./mesh-tools.tsx";

const SQUARE = "M5 5h14v14H5z";

const DRAWINGS = {
  "edit-object": "M12 3l8 4.5v9L12 21l-8-4.5v-9zM12 12l8-4.5M12 12v9M12 12L4 7.5",
  "edit-vertex": "M11 6h8v13H6v-8M3 3h6v6H3zM5 5h2v2H5z",
  "edit-edge": "M10 5h9v14h-9M4 4h3v16H4zM5.5 4v16",
  "edit-face": `${SQUARE}M5 12l7-7M5 19L19 5M12 19l7-7`,
  "select-more": "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M12 9v6M9 12h6",
  "mesh-extrude": "M4 15h16v5H4zM12 15V4M8 8l4-4 4 4",
  "mesh-inset": "M4 4h16v16H4zM9 9h6v6H9z",
  "mesh-bevel": "M4 20V11l7-7h9v16z",
  "mesh-bridge": "M3 5h4v14H3zM17 5h4v14h-4zM7 9h10M7 15h10",
  "mesh-subdivide": `${SQUARE}M12 5v14M5 12h14`,
  "mesh-loopCut": "M4 7h16v10H4zM12 3v18",
  "mesh-knife": "M3 19L18 4l3 3-6 6 2 2c-3 3-8 4-14 4z",
  "mesh-weld": "M3 12h6M6 9l3 3-3 3M21 12h-6M18 9l-3 3 3 3M12 11v2",
  "mesh-fill": `${SQUARE}M12 9v6M9 12h6`,
  "mesh-flip": "M3 12h18M8 12V4M5 7l3-3 3 3M16 12v8M13 17l3 3 3-3",
  "mesh-delete": `${SQUARE}M9.5 9.5l5 5M14.5 9.5l-5 5`,
  "mesh-detach": "M4 9v11h11v-5H9V9zM13 3h8v8h-8z",
  "mesh-mirror": "M12 3v18M8 7v10H3zM16 7v10h5z",
  "mesh-snapToGrid": "M8 3v18M16 3v18M3 8h18M3 16h18",
};

export const meshEditingEditor = definePlugin({
  id: "mesh-editing/editor",
  requires: [
    "mesh-editing/commands",
    "select/editor",
    "inspector/editor",
    "materials/editor",
    "navigation/editor",
  ],
  activate(context) {
    context.add(commands, frameElements);
    context.add(pointerHandlers, elementHandler);
    context.add(overlays, elementOverlay);
    context.add(dropActions, paintFaceOnDrop);
    context.add(barItems, { id: "mesh-tools", bar: "viewport-side", Body: MeshTools });
    for (const [name, path] of Object.entries(DRAWINGS)) context.add(icons, pathIcon(name, path));
    for (const { command, label, chord } of WIDENINGS)
      context.add(menuItems, {
        menu: "select-elements",
        group: chord ? "1" : "2",
        command: command.id,
        label,
      });
    context.add(inspectorRows, {
      id: "mesh-summary",
      component: EditableMesh.name,
      label: "Mesh",
      Body: MeshSummary,
    });
    for (const component of [Shape.name, EditableMesh.name])
      context.add(inspectorRows, { id: `faces ${component}`, component, Body: FaceRows });
  },
});
