import { MathUtils } from "three";
import { z } from "zod";
import {
  type CommandContext,
  commands,
  defineCommand,
  type Editor,
  keyBindings,
  menuItems,
  vec3Argument,
} from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { keepBlocksLocally, LOCAL_FOLDER, SCENE_SUFFIX, writeLocalFile } from "../../project/index.ts";
import type { RunOptions } from "../../simulation/index.ts";
import { reportingFaults, runner, textOf } from "../simulate/commands.ts";

function play(context: CommandContext, startAt?: RunOptions["startAt"]): Promise<void> {
  return reportingFaults(
    context,
    context.editor.service(runner).start(context.tab, { kind: "play", ...(startAt && { startAt }) }),
  );
}

const start = defineCommand({
  id: "play.start",
  title: "Play",
  unlisted: true,
  run: (context) => play(context),
});

const stop = defineCommand({
  id: "play.stop",
  title: "Stop",
  unlisted: true,
  run: ({ editor }) => editor.service(runner).stop(),
});

function isPlaying(editor: Editor): boolean {
  return editor.service(runner).current.value?.options.kind === "play";
}

const toggle = defineCommand({
  id: "play.toggle",
  title: "Play",
  whileTyping: "always",
  checked: isPlaying,
  run: (context) => (isPlaying(context.editor) ? stop : start).run(context, {}),
});

const fromHere = defineCommand({
  id: "play.fromHere",
  title: "Play From Here",
  args: z.strictObject({ at: vec3Argument.optional() }),
  run(context, { at }) {
    const { input, viewport, picker, tab } = context.editor;
    const pixel = (input.pointerInside && input.pointer) || {
      x: viewport.size.width / 2,
      y: viewport.size.height / 2,
    };
    const position = at ?? picker.surface("drop", pixel).point.toArray();
    return play(context, { position, heading: MathUtils.radToDeg(tab.camera.pose.yaw) });
  },
});

const inNewTab = defineCommand({
  id: "play.newTab",
  title: "Play in New Tab",
  async run({ editor: { host, project }, tab }) {
    if (!host.worlds?.playApart) throw new UserError("That needs a browser.");
    const path = tab.dirty ? `${LOCAL_FOLDER}/play/${tab.title}${SCENE_SUFFIX}` : (tab.path as string);
    if (tab.dirty) {
      const text = textOf(tab);
      await keepBlocksLocally(project, text);
      await writeLocalFile(project.files, path, text);
    }
    host.worlds.playApart(path);
  },
});

export const playCommands = definePlugin({
  id: "play/commands",
  requires: ["simulate/commands"],
  activate(context) {
    context.add(commands, start, stop, toggle, fromHere, inNewTab);
    context.add(
      keyBindings,
      { chord: "F6", command: toggle.id },
      { chord: "Shift+F6", command: fromHere.id },
    );
    for (const { id } of [toggle, fromHere, inNewTab])
      context.add(menuItems, { menu: "run", group: "1", command: id });
    context.add(menuItems, {
      menu: "viewport",
      group: "1 create",
      command: fromHere.id,
      icon: "play",
      args: ({ point }) => ({ at: point }),
    });
  },
});
