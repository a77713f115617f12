import { z } from "zod";
import { commands, defineCommand, type Mode, modes } from "../../editor/index.ts";
import { type PluginContext, UserError } from "../../plugin/index.ts";
import { pathProbe } from "./path-probe.ts";
import { spanGesture, surfaceUnder } from "./span-gesture.ts";
import { chosenTool, TOOLS } from "./tools.ts";

const chooseTool = defineCommand({
  id: "navmesh.tool",
  title: "Navmesh Tool",
  unlisted: true,
  needsBrowser: true,
  needsRest: true,
  args: z.strictObject({ tool: z.string() }),
  checked: (editor, { tool }) => editor.service(chosenTool).value.id === tool,
  run({ editor }, args) {
    const tool = TOOLS.find(({ id }) => id === args.tool);
    if (!tool)
      throw new UserError(
        `Navmesh has no tool "${args.tool}". It has ${TOOLS.map(({ id }) => id).join(", ")}.`,
      );
    editor.cancelGesture();
    editor.mode.set(NAVMESH_MODE.id);
    editor.service(chosenTool).set(tool);
  },
});

export const NAVMESH_MODE: Mode = {
  id: "navmesh",
  title: "Navmesh",
  icon: "navmesh",
  space: "3d",
  chord: "Shift+N",
  keys: [
    ...TOOLS.map(({ id, title }, index) => ({
      chord: String(index + 1),
      command: chooseTool.id,
      args: { tool: id },
      label: `Navmesh: ${title}`,
    })),
    { chord: "B", command: "navmesh.bake" },
  ],
  enter: (editor) => editor.service(pathProbe).start(),
  hintsNow: (editor) => [
    { button: "left", text: editor.service(chosenTool).value.hint },
    { keys: ["B"], text: "Bake" },
  ],
  cursor: () => "crosshair",
  press(editor, input) {
    if (input.button !== "left" || input.shift || editor.input.hovering.value) return undefined;
    // A click on an icon selects its node, so that a volume can be changed without leaving the mode.
    if (editor.picker.pick("select", input)?.source.parts.length === 0) return undefined;
    const span = editor.service(chosenTool).value.begin(editor, surfaceUnder(editor, input), input);
    return spanGesture(editor, input, span);
  },
};

export function addNavmeshMode(context: PluginContext): void {
  context.add(commands, chooseTool);
  context.add(modes, NAVMESH_MODE);
}
