import { z } from "zod";
import { commands, defineCommand, modes, whileEditing } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { elementEditing } from "../mesh-editing/commands.ts";
import { SHAPE_KINDS } from "../shapes/schema.ts";
import { blockoutMode } from "./blockout-mode.ts";
import { drawTool } from "./draw-tool.ts";

const draw = defineCommand({
  id: "blockout.draw",
  title: "Draw a Shape",
  needsRest: true,
  args: z.strictObject({ kind: z.enum(SHAPE_KINDS).optional() }),
  disabled: (editor) => editor.mode.whyUnavailable(blockoutMode),
  run({ editor }, { kind }) {
    const tool = editor.service(drawTool);
    editor.cancelGesture();
    editor.mode.set(blockoutMode.id);
    editor.service(elementEditing).kind.set("object");
    tool.armed.set(kind ?? tool.lastKind);
  },
});

export const blockoutCommands = definePlugin({
  id: "blockout/commands",
  requires: ["shapes/schema", "select/commands", "mesh-editing/commands", "booleans/commands"],
  activate(context) {
    context.add(commands, draw);
    context.add(modes, blockoutMode);
    // Elements are edited only in this mode, so whatever asks for them enters it.
    whileEditing(context, (editor) =>
      editor
        .service(elementEditing)
        .kind.subscribe((kind) => kind !== "object" && editor.mode.set(blockoutMode.id)),
    );
  },
});
