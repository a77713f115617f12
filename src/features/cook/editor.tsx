import { commands, defineCommand, type Editor, menuItems, whileEditing } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { defineTool, tools } from "../../ui/index.ts";
import { BuildWindow } from "./build-window.tsx";
import { builds } from "./builds.ts";
import "./cook.css";

const buildTool = defineTool({
  id: "build",
  title: "Build",
  icon: "model",
  single: true,
  floating: { width: 720, height: 460 },
  windows: [{ id: "report", Body: BuildWindow }],
});

const NOTHING_TO_PLAY = "Build the site first.";

function playerOf(editor: Editor): (() => void) | undefined {
  const state = editor.service(builds).last.value;
  return state?.status === "built" ? state.play : undefined;
}

const play = defineCommand({
  id: "build.play",
  title: "Play the Built Site",
  inTools: true,
  disabled: (editor) => (playerOf(editor) ? undefined : NOTHING_TO_PLAY),
  run({ editor }) {
    const open = playerOf(editor);
    if (!open) throw new UserError(NOTHING_TO_PLAY);
    open();
  },
});

export const cookEditor = definePlugin({
  id: "cook/editor",
  requires: ["cook/commands", "tools/editor"],
  activate(context) {
    const opening = { id: buildTool.id };
    context.add(tools, buildTool);
    context.add(commands, play);
    context.add(
      menuItems,
      { menu: "build", group: "2", command: play.id, icon: "play" },
      {
        menu: "build",
        group: "2",
        command: "tool.open",
        args: opening,
        label: "Build Window",
        icon: "float",
      },
    );
    whileEditing(context, (editor) =>
      editor.service(builds).last.subscribe((state) => {
        if (state?.status === "building" && !state.progress) void editor.invoke("tool.open", opening);
      }),
    );
  },
});
