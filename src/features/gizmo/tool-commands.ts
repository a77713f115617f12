import { z } from "zod";
import { defineCommand } from "../../editor/index.ts";
import { gizmoState, PIVOTS, SPACES, TOOLS } from "./gizmo-state.ts";

export const setTool = defineCommand({
  id: "gizmo.tool",
  title: "Choose Tool",
  args: z.strictObject({ tool: z.enum(TOOLS) }),
  checked: (editor, { tool }) => editor.service(gizmoState).tool.value === tool,
  run: ({ editor }, { tool }) => editor.service(gizmoState).tool.set(tool),
});

export const setPivot = defineCommand({
  id: "gizmo.pivot",
  title: "Choose Pivot",
  args: z.strictObject({ mode: z.enum(PIVOTS) }),
  checked: (editor, { mode }) => editor.service(gizmoState).pivot.value === mode,
  run: ({ editor }, { mode }) => editor.service(gizmoState).pivot.set(mode),
});

export const setSpace = defineCommand({
  id: "gizmo.space",
  title: "Switch Global and Local",
  args: z.strictObject({ space: z.enum(SPACES).optional() }),
  checked: (editor, { space }) => editor.service(gizmoState).space.value === space,
  run({ editor }, args) {
    const { space } = editor.service(gizmoState);
    space.set(args.space ?? (space.value === "global" ? "local" : "global"));
  },
});
