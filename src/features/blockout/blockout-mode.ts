import {
  defineService,
  type Editor,
  type Hint,
  type KeyInput,
  type Mode,
  VIEWPORT_CONTEXT,
} from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll } from "../../plugin/index.ts";
import { prepareBooleans } from "../booleans/commands.ts";
import { gizmoState } from "../gizmo/commands.ts";
import { elementEditing, MESH_KEYS, takeMeshKey } from "../mesh-editing/commands.ts";
import { drawTool } from "./draw-tool.ts";

/** A blockout is built on the grid, so the mode has a switch of its own for snapping, which starts on. */
const snapsInBlockout = defineService(() => new Cell(true));

/** Whoever adds something else wants to move it next, and not to draw over it. */
const ADDING = ["node.create", "particles.add", "asset.place", "edit.paste", "node.duplicate"];

function enter(editor: Editor): Dispose {
  const { settings } = editor.snapping;
  const [own, { armed }, { kind }] = [
    editor.service(snapsInBlockout),
    editor.service(drawTool),
    editor.service(elementEditing),
  ];
  const elsewhere = settings.value.enabled;
  settings.set({ ...settings.value, enabled: own.value });
  prepareBooleans(editor);
  return disposeAll(
    kind.subscribe((value) => value !== "object" && armed.set(undefined)),
    editor.willRun.subscribe((command) => ADDING.includes(command) && armed.set(undefined)),
    editor.service(gizmoState).tool.subscribe(() => armed.set(undefined)),
    () => {
      own.set(settings.value.enabled);
      settings.set({ ...settings.value, enabled: elsewhere });
      armed.set(undefined);
      kind.set("object");
    },
  );
}

/** Asking for the gizmo or for objects puts the shape down, even if that choice is no change. */
const DISARMING = ["gizmo.tool", "mesh.kind"];

function keyDown(editor: Editor, input: KeyInput): boolean {
  const { armed } = editor.service(drawTool);
  const command = editor.input.bindingFor(input, [VIEWPORT_CONTEXT])?.command ?? "";
  const escapes = input.key === "Escape" && armed.value !== undefined;
  if (!editor.input.gesture.value && (escapes || DISARMING.includes(command))) armed.set(undefined);
  return escapes || takeMeshKey(editor, input);
}

function hintsNow(editor: Editor): Hint[] {
  const shape = editor.service(drawTool).armed.value;
  const kind = editor.service(elementEditing).kind.value;
  if (shape)
    return [
      { button: "left", text: `Drag a footprint for the ${shape}` },
      { keys: ["Escape"], text: "Stop drawing" },
    ];
  if (kind === "object")
    return [
      { keys: ["D"], text: "Draw" },
      { keys: ["Tab"], text: "Edit the mesh" },
    ];
  return [
    { button: "left", text: `Select ${kind === "edge" ? "an" : "a"} ${kind}` },
    {
      keys: ["Shift"],
      button: "left",
      text: kind === "vertex" ? "Add or remove" : "Add, or extrude by gizmo",
    },
    { keys: ["Tab"], text: "Back to objects" },
  ];
}

export const blockoutMode: Mode = {
  id: "blockout",
  title: "Blockout",
  icon: "box",
  space: "3d",
  chord: "Shift+B",
  keys: [{ chord: "D", command: "blockout.draw", label: "Draw the Last Shape" }, ...MESH_KEYS],
  enter,
  keyDown,
  hintsNow,
  cursor: (editor) => editor.service(drawTool).armed.value && "crosshair",
  hidesNodeTools: (editor) =>
    editor.service(drawTool).armed.value !== undefined || editor.service(elementEditing).isOn,
  hover: (editor, input) => editor.service(drawTool).hover(input),
  press: (editor, input) => editor.service(drawTool).press(input),
};
