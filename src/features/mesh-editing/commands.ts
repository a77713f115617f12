import { Vector3 } from "three";
import { z } from "zod";
import { titleCase } from "../../document/index.ts";
import {
  type Command,
  commands,
  defineCommand,
  type Editor,
  type KeyBinding,
  type KeyInput,
  menuItems,
  VIEWPORT_CONTEXT,
  vec3Argument,
} from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { gizmoSubjects } from "../gizmo/commands.ts";
import { describeElements, elementEditing, type MeshTarget, whyNoTarget } from "./element-editing.ts";
import { elementSubject } from "./element-subject.ts";
import { ELEMENT_KINDS } from "./elements.ts";
import { paintFaces, setFaces } from "./face-surfaces.ts";
import { KnifeGesture } from "./knife-gesture.ts";
import { OperationGesture } from "./operation-gesture.ts";
import {
  applyOperation,
  OPERATIONS,
  type Operation,
  SETTINGS,
  type Settings,
  writeEdited,
} from "./operation-table.ts";
import { knife } from "./operations.ts";
import { selectionCommands, setKind, WIDENINGS } from "./selection-commands.ts";
import { targetFor } from "./targets.ts";

export { elementEditing };

/** Given settings, or having none, it is done at once. Otherwise it begins a gesture that sets them. */
function commandFor(operation: Operation): Command {
  const { name, title, defaults, whyNot } = operation;
  const names = Object.fromEntries(Object.keys(defaults).map((setting) => [setting, true as const]));
  // Every button asks at each move of the camera, and an answer may cost the whole selection.
  const reasons = new WeakMap<MeshTarget, string | undefined>();
  return defineCommand({
    id: `mesh.${name}`,
    title: name === "delete" ? "Delete Elements" : title,
    args: SETTINGS.pick(names as Record<keyof Settings, true>),
    disabled(editor) {
      const editing = editor.service(elementEditing);
      const target = editing.resting;
      if (!target) return whyNoTarget(editor);
      if (!reasons.has(target)) reasons.set(target, whyNot(target.solid.mesh, target.elements));
      return reasons.get(target);
    },
    run({ editor, tab }, settings) {
      const target = targetFor(editor);
      const problem = whyNot(target.solid.mesh, target.elements);
      if (problem) throw new UserError(`Can't ${title.toLowerCase()}. ${problem}.`);
      if (Object.keys(settings).length === 0 && Object.keys(defaults).length > 0) {
        editor.input.cancel();
        editor.input.begin(new OperationGesture(editor, operation, target));
        return;
      }
      const subject =
        target.elements.items.length > 0 ? describeElements(target.elements) : target.node.label;
      tab.document.transact(`${title} ${subject}`, (transaction) =>
        applyOperation(editor, transaction, operation, target, settings),
      );
      editor.service(elementEditing).showWhatWasMade();
    },
  });
}

const cut = defineCommand({
  id: "mesh.knife",
  title: "Knife",
  args: z.union([z.strictObject({}), z.strictObject({ face: z.int(), points: z.array(vec3Argument) })]),
  disabled: whyNoTarget,
  run({ editor, tab }, args) {
    const target = targetFor(editor);
    if (!("face" in args)) {
      editor.input.cancel();
      editor.input.begin(new KnifeGesture(editor, target));
      return;
    }
    const edited = knife(
      target.solid.mesh,
      args.face,
      args.points.map((point) => new Vector3(...point)),
    );
    tab.document.transact(`Knife on ${target.node.label}`, (transaction) =>
      writeEdited(editor, transaction, target, edited),
    );
    editor.service(elementEditing).showWhatWasMade();
  },
});

/** For the mode in which meshes are edited. */
export const MESH_KEYS: readonly Omit<KeyBinding, "context">[] = [
  ...(["object", ...ELEMENT_KINDS] as const).map((kind, index) => ({
    chord: String(index + 1),
    command: setKind.id,
    args: { kind },
    label: `Edit by ${titleCase(kind)}`,
  })),
  ...OPERATIONS.flatMap(({ chord, name }) => (chord ? { chord, command: `mesh.${name}` } : [])),
  { chord: "K", command: cut.id },
  ...WIDENINGS.flatMap(({ chord, command }) => (chord ? { chord, command: command.id } : [])),
];

/** Whatever keys a person has given these commands for nodes do the same for elements. */
const ELEMENT_COMMANDS: Readonly<Record<string, string>> = {
  "node.delete": "mesh.delete",
  "selection.all": "mesh.selectAll",
  "selection.clear": "mesh.selectNone",
  "view.frame": "mesh.frame",
};

/** These would take the whole node, from someone who is looking at a few of its faces. */
const NODE_ONLY_COMMANDS = new Set(["edit.cut", "node.duplicate"]);

/** The keys of that mode which no binding can express. True if it took the key. */
export function takeMeshKey(editor: Editor, input: KeyInput): boolean {
  const { isOn, kind, lastKind } = editor.service(elementEditing);
  if (editor.input.gesture.value) return false;
  const togglesKind = input.key === "Tab" && !input.shift && !input.mod && !input.alt;
  if (togglesKind || (isOn && input.key === "Escape")) {
    kind.set(isOn ? "object" : lastKind);
    return true;
  }
  return isOn && standInFor(editor, editor.keymap.find(input, [VIEWPORT_CONTEXT])?.command ?? "");
}

function standInFor(editor: Editor, nodeCommand: string): boolean {
  const [command, isRefused] = [ELEMENT_COMMANDS[nodeCommand], NODE_ONLY_COMMANDS.has(nodeCommand)];
  if (command) void editor.invoke(command);
  if (isRefused) editor.remarked.emit("That acts on whole nodes. Press Tab to stop editing the mesh first.");
  return command !== undefined || isRefused;
}

function isOn(editor: Editor): boolean {
  return editor.service(elementEditing).isOn;
}

export const meshEditingCommands = definePlugin({
  id: "mesh-editing/commands",
  requires: ["nodes/commands", "meshes/commands", "gizmo/commands", "materials/commands"],
  activate(context) {
    context.add(commands, ...selectionCommands, ...OPERATIONS.map(commandFor), cut, setFaces, paintFaces);
    context.add(gizmoSubjects, {
      id: "elements",
      isOn,
      subject: elementSubject,
    });
    // The menus' Delete does what its key does. The first of these takes the place of the usual item.
    for (const menu of ["edit", "viewport"]) {
      const place = { menu, group: "3 nodes", icon: "trash" };
      context.add(
        menuItems,
        { ...place, command: "node.delete", shown: (editor) => !isOn(editor) },
        { ...place, command: "mesh.delete", shown: isOn },
      );
    }
  },
});
