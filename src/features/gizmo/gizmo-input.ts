import type { Editor, Overlay, Point, PointerHandler } from "../../editor/index.ts";
import { Drag } from "./drag.ts";
import { gizmoState } from "./gizmo-state.ts";
import { type GizmoHandle, gripOf, handleAt, layOutGizmo } from "./layout.ts";
import { paintGizmo } from "./painting.ts";

function currentHandles(editor: Editor): GizmoHandle[] {
  const { tool, frame } = editor.service(gizmoState);
  return frame ? layOutGizmo(tool.value, editor.tab.camera, frame) : [];
}

export const gizmoHandler: PointerHandler = {
  id: "gizmo",
  layer: "gizmo",
  hover(editor, input) {
    const handle = input && handleAt(currentHandles(editor), input);
    editor.service(gizmoState).hovered.set(handle?.id);
    return handle !== undefined;
  },
  press(editor, input) {
    const state = editor.service(gizmoState);
    const tool = state.tool.value;
    const handle = input.button === "left" ? handleAt(currentHandles(editor), input) : undefined;
    return handle && state.frame && tool !== "select"
      ? new Drag(editor, state, tool, handle, state.frame, input)
      : undefined;
  },
};

export const gizmoOverlay: Overlay = {
  id: "gizmo",
  layer: 50,
  paint: paintGizmo,
  handles(editor) {
    const { width, height } = editor.viewport.size;
    const inView = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < width && y < height;
    const handles = currentHandles(editor);
    return handles.flatMap((handle) => {
      const grip = gripOf(handle, handles, inView);
      return grip ? { id: handle.id, x: grip.x, y: grip.y } : [];
    });
  },
};
