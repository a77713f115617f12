import { definePlugin, importers, UserError } from "plinth-editor";

function notesToChecklist(name: string, bytes: Uint8Array): { suffix: string; content: string } {
  const lines = new TextDecoder().decode(bytes).split("\n");
  const notes = lines.map((line) => line.trim()).filter((line) => line !== "");
  if (notes.length === 0) throw new UserError(`${name} has no notes in it.`);
  return { suffix: ".todo", content: notes.map((note) => `[ ] ${note}\n`).join("") };
}

export default definePlugin({
  activate(context) {
    context.add(importers, { id: "playtest.notes", suffixes: [".txt"], convert: notesToChecklist });
  },
});
