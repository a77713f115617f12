import { Cell, defineCommand, defineService } from "plinth-editor";
import { type addMode, CommandButton, useCell, useEditor } from "plinth-editor/editor";
import type { ReactNode } from "react";
import type { FlagKind } from "./runtime";

const nextKind = defineService(() => new Cell<FlagKind>("bug"));

export const switchKind = defineCommand({
  id: "playtest.switchKind",
  title: "Switch Flag Kind",
  context: "mode.flag",
  run({ editor }) {
    const kind = editor.service(nextKind);
    kind.set(kind.value === "bug" ? "idea" : "bug");
  },
});

function Strip(): ReactNode {
  const kind = useCell(useEditor().service(nextKind));
  return <CommandButton command={switchKind.id} label={`Planting ${kind}s`} />;
}

export const flagMode: Parameters<typeof addMode>[1] = {
  id: "flag",
  title: "Flag",
  icon: "focus",
  Strip,
  keys: [{ chord: "2", command: switchKind.id }],
  hints: [{ button: "left", text: "Plant a flag" }],
  press(editor, input) {
    // A press on the gizmo is passed on, so that the last flag can still be moved.
    if (input.button !== "left" || editor.input.hovering.value) return undefined;
    const under = (at: { x: number; y: number }): [number, number, number] =>
      editor.picker.surface("drop", at).point.toArray();
    const kind = editor.service(nextKind).value;
    const edit = editor.beginEdit("Plant Flag");
    const id = edit.add({ name: "Flag", position: under(input), components: { Flag: { kind } } });
    edit.select([id]);
    return {
      move: (at) => edit.set(id, "position", under(at)),
      release: edit.commit,
      cancel: edit.cancel,
      interrupted: edit.closed,
    };
  },
};
