import { z } from "zod";
import { defineCommand, defineService } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";

/** The map shows only while the Profiler does, since that has its legend and its switch. */
export const heatMapWanted = defineService(() => new Cell(false));

export const toggleHeatMap = defineCommand({
  id: "profiler.overdraw",
  title: "Overdraw Heat Map",
  args: z.strictObject({ on: z.boolean().optional() }),
  checked: (editor) => editor.service(heatMapWanted).value,
  async run({ editor }, { on }) {
    const wanted = editor.service(heatMapWanted);
    wanted.set(on ?? !wanted.value);
    editor.commandStateChanged.emit();
    if (wanted.value) await editor.run("panel.show", { id: "profiler" });
  },
});
