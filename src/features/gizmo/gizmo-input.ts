import type { Editor, Overlay, Point, PointerHandler } from "../../editor/index.ts";
import { Drag } from "./drag.ts";
import { type Gizmo, gizmoState } from "./gizmo-state.ts";
import { type GizmoHandle, gripOf, handleAt, layOutGizmo } from "./layout.ts";
import { paintGizmo } from "./painting.ts";

function laidOut(editor: Editor): Map<GizmoHandle, Gizmo> {
  const { gizmos } = editor.service(gizmoState);
  return new Map(
    gizmos.flatMap((gizmo) => layOutGizmo(gizmo, editor.tab).map((handle) => [handle, gizmo] as const)),
  );
}

export const gizmoHandler: PointerHandler = {
  id: "gizmo",
  layer: "gizmo",
  hover(editor, input) {
    const handle = input && handleAt([...laidOut(editor).keys()], input);
    editor.service(gizmoState).hovered.set(handle?.id);
    return handle !== undefined;
  },
  press(editor, input) {
    if (input.button !== "left") return undefined;
    const owners = laidOut(editor);
    const handle = handleAt([...owners.keys()], input);
    return handle && new Drag(editor, owners.get(handle) as Gizmo, handle, input);
  },
};

/** Handles of other overlays take a press before the gizmo does, so its grips keep this far from them. */
const CLEARANCE_PIXELS = 11;

export const gizmoOverlay: Overlay = {
  id: "gizmo",
  layer: 50,
  paint: paintGizmo,
  handles(editor, above) {
    const { width, height } = editor.viewport.size;
    const isFree = ({ x, y }: Point): boolean =>
      x >= 0 &&
      y >= 0 &&
      x < width &&
      y < height &&
      above.every((other) => Math.max(Math.abs(other.x - x), Math.abs(other.y - y)) > CLEARANCE_PIXELS);
    const handles = [...laidOut(editor).keys()];
    return handles.flatMap((handle) => {
      const grip = gripOf(handle, handles, isFree);
      return grip ? { id: handle.id, x: grip.x, y: grip.y } : [];
    });
  },
};
