import { z } from "zod";
import {
  type CommandContext,
  commands,
  defineCommand,
  type Editor,
  idsArgument,
  keyBindings,
  menuItems,
  needsSelection,
  targetsOf,
} from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { topmost } from "../../scene/index.ts";
import { Fault, type RunOptions } from "../../simulation/index.ts";
import { keepPlaces, placesOf } from "./keep.ts";
import { reportFault, runner } from "./runner.ts";
import { settleNodes } from "./settle.ts";

export { keepPlaces, placesOf } from "./keep.ts";
export { followMessages } from "./messages.ts";
export type { Run } from "./run.ts";
export { textOf } from "./start-request.ts";
export { runner };

function kindNow(editor: Editor): RunOptions["kind"] | undefined {
  return editor.service(runner).current.value?.options.kind;
}

function isSimulating(editor: Editor): boolean {
  return kindNow(editor) === "simulate" || kindNow(editor) === "settle";
}

function needsRun(editor: Editor): string | undefined {
  const kind = kindNow(editor);
  return kind === undefined ? "Nothing is running" : kind === "settle" ? "Things are settling" : undefined;
}

/** A script's fault is logged with its links whoever asked for the run, and a program is told as well. */
export async function reportingFaults(
  { editor, dialogs }: CommandContext,
  work: Promise<unknown>,
): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    if (editor.host.dialogs) reportFault(editor, error);
    if (!dialogs) throw error;
  }
}

const start = defineCommand({
  id: "simulate.start",
  title: "Simulate",
  unlisted: true,
  run: (context) =>
    reportingFaults(context, context.editor.service(runner).start(context.tab, { kind: "simulate" })),
});

const stop = defineCommand({
  id: "simulate.stop",
  title: "Stop",
  whileTyping: "always",
  disabled: (editor) => (kindNow(editor) ? undefined : "Nothing is running"),
  run: ({ editor }) => editor.service(runner).stop(),
});

const toggle = defineCommand({
  id: "simulate.toggle",
  title: "Simulate",
  whileTyping: "always",
  checked: isSimulating,
  run: (context) => (isSimulating(context.editor) ? stop : start).run(context, {}),
});

const pause = defineCommand({
  id: "simulate.pause",
  title: "Pause",
  whileTyping: "always",
  args: z.strictObject({ paused: z.boolean().optional() }),
  disabled: needsRun,
  checked: (editor) => editor.running.value?.state === "paused",
  run({ editor }, { paused }) {
    const running = editor.service(runner);
    running.setPaused(paused ?? !running.isPaused);
    return running.require().settled();
  },
});

const step = defineCommand({
  id: "simulate.step",
  title: "Step One Frame",
  whileTyping: "always",
  args: z.strictObject({ steps: z.int().min(1).max(1e7).optional() }),
  disabled: needsRun,
  run(context, { steps = 1 }) {
    const running = context.editor.service(runner);
    running.setPaused(true);
    return reportingFaults(
      context,
      context.editor.project.work.run("Stepping", () => running.advance(running.require(), { steps })),
    );
  },
});

function whyNotKeep(editor: Editor): string | undefined {
  const run = editor.service(runner).current.value;
  return (
    needsRun(editor) ??
    (run?.isInOwnScene ? undefined : "The game has left this scene") ??
    (needsSelection(editor) && "Select the nodes to keep")
  );
}

const keep = defineCommand({
  id: "simulate.keep",
  title: "Keep Transforms",
  whileTyping: "always",
  disabled: whyNotKeep,
  run({ editor, tab }) {
    const problem = whyNotKeep(editor);
    if (problem) throw new UserError(`${problem}.`);
    const places = placesOf(tab, tab.selection.nodes);
    editor.service(runner).stop();
    keepPlaces(tab, places, "Keep Transforms of");
  },
});

const settle = defineCommand({
  id: "simulate.settle",
  title: "Settle Selection",
  needsRest: true,
  args: z.strictObject({ ids: idsArgument }),
  disabled: needsSelection,
  async run({ editor, tab }, { ids }) {
    // A box drawn round some props takes the terrain too, which is what they are to land on.
    const props = targetsOf(tab, ids).filter(({ parts }) => !parts.some((part) => part.bulk));
    const nodes = topmost(props).filter((node) => !tab.scene.isLocked(node));
    if (nodes.length === 0)
      throw new UserError("Select some nodes that are not locked, other than a terrain.");
    await settleNodes(editor, tab, nodes);
  },
});

export const simulateCommands = definePlugin({
  id: "simulate/commands",
  requires: ["scripts/commands", "plugins/commands"],
  activate(context) {
    context.add(commands, start, stop, toggle, pause, step, keep, settle);
    context.add(
      keyBindings,
      { chord: "Alt+F6", command: toggle.id },
      { chord: "F7", command: pause.id },
      { chord: "Shift+F7", command: step.id },
      { chord: "F8", command: stop.id },
      { chord: "Shift+F8", command: keep.id },
      { chord: "Shift+End", command: settle.id },
    );
    for (const { id } of [toggle, pause, step, stop])
      context.add(menuItems, { menu: "run", group: id === toggle.id ? "1" : "2", command: id });
    context.add(
      menuItems,
      { menu: "run", group: "3", command: keep.id },
      { menu: "run", group: "3", command: settle.id },
    );
    for (const menu of ["viewport", "node"])
      context.add(menuItems, { menu, group: "3 nodes", command: settle.id, icon: "simulate" });
  },
});
