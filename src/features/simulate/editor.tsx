import {
  IconAtom,
  IconPlayerPauseFilled,
  IconPlayerPlayFilled,
  IconPlayerSkipForwardFilled,
  IconPlayerStopFilled,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import { z } from "zod";
import {
  commands,
  defineCommand,
  type Editor,
  menuItems,
  overlays,
  whileEditing,
} from "../../editor/index.ts";
import { type Dispose, definePlugin } from "../../plugin/index.ts";
import {
  barItems,
  CommandButton,
  docking,
  icons,
  panels,
  Segmented,
  shellLayers,
  useCell,
  useDerived,
  useEditor,
} from "../../ui/index.ts";
import { colliderOverlay } from "./collider-overlay.ts";
import { EditorScripts } from "./editor-scripts.ts";
import type { Run } from "./run.ts";
import { runner } from "./runner.ts";
import "./simulate.css";

const showColliders = defineCommand({
  id: "simulate.colliders",
  title: "Show Colliders While Running",
  args: z.strictObject({ on: z.boolean().optional() }),
  checked: (editor) => editor.service(runner).showsColliders.value,
  run({ editor }, { on }) {
    const running = editor.service(runner);
    const run = running.current.value;
    running.showsColliders.set(on ?? !running.showsColliders.value);
    editor.viewport.requestFrame();
    // While it is paused, no frame would bring them.
    return run && running.isPaused && running.advance(run, { steps: 0 }).then(editor.viewport.requestFrame);
  },
});

function RunButtons(): ReactNode {
  const kind = useCell(useEditor().service(runner).current)?.options.kind;
  const look = (isOn: boolean, icon: string, label: string): { icon: string; label: string } =>
    isOn ? { icon: "stop", label: "Stop" } : { icon, label };
  return (
    <Segmented label="Run" className="run-buttons">
      <CommandButton
        command="simulate.toggle"
        {...look(kind === "simulate" || kind === "settle", "simulate", "Simulate")}
        title="Run physics and scripts in this view. Stop brings the scene back"
      />
      <CommandButton
        command="play.toggle"
        {...look(kind === "play", "play", "Play")}
        title="Play the game in the Game panel"
      />
      <CommandButton command="simulate.pause" icon="pause" label="Pause" />
      <CommandButton command="simulate.step" icon="step" label="Step" />
    </Segmented>
  );
}

function noticeFor({ options: { kind } }: Run, isInOwnScene: boolean): string {
  if (kind === "settle") return "Settling. It ends when all have come to rest.";
  if (kind !== "play") return "Simulating. Values are live and read-only.";
  return isInOwnScene
    ? "Playing. Edits apply live and are dropped at Stop."
    : "Playing another scene. Edits here are dropped at Stop.";
}

function Notice({ run }: { readonly run: Run }): ReactNode {
  const isInOwnScene = useDerived([run.shown], () => run.isInOwnScene);
  return (
    <div className="run-notice" role="status">
      <span>{noticeFor(run, isInOwnScene)}</span>
      {run.options.kind === "simulate" && (
        <CommandButton
          command="simulate.keep"
          icon="save"
          label="Keep Transforms"
          title="Stop, and leave the selected nodes where they are now, as one undo step"
        />
      )}
    </div>
  );
}

function RunNotice(): ReactNode {
  const run = useCell(useEditor().service(runner).current);
  return run && <Notice run={run} />;
}

/** Marks the whole window, as whatever is done in it now will not last. */
function RunFrame(): ReactNode {
  const run = useCell(useEditor().service(runner).current);
  return run && <div className="run-frame" />;
}

/** A fault's links are in the Console. */
function showFaults(editor: Editor): Dispose {
  return editor.service(runner).faulted.subscribe(() => {
    if (editor.registry.find(panels, "console")) editor.service(docking).show("console");
  });
}

/** It may be started from a script's tab, which covers the view that it is seen in. */
function showWhileSimulating(editor: Editor): Dispose {
  return editor.service(runner).current.subscribe((run) => {
    if (!run || run.options.kind === "play") return;
    const dock = editor.service(docking);
    if (dock.isCovered("scene")) dock.show("scene", { focus: true });
  });
}

export const simulateEditor = definePlugin({
  id: "simulate/editor",
  requires: ["simulate/commands"],
  activate(context) {
    const drawings = {
      simulate: IconAtom,
      play: IconPlayerPlayFilled,
      pause: IconPlayerPauseFilled,
      step: IconPlayerSkipForwardFilled,
      stop: IconPlayerStopFilled,
    };
    for (const [name, Svg] of Object.entries(drawings)) context.add(icons, { name, Svg });
    context.add(commands, showColliders);
    context.add(menuItems, { menu: "run", group: "4", command: showColliders.id });
    context.add(overlays, colliderOverlay);
    context.add(
      barItems,
      { id: "run", bar: "menu-middle", Body: RunButtons },
      { id: "run-notice", bar: "inspector", Body: RunNotice },
    );
    context.add(shellLayers, { id: "run-frame", Body: RunFrame });
    whileEditing(context, (editor) => new EditorScripts(editor).dispose);
    whileEditing(context, showFaults);
    whileEditing(context, showWhileSimulating);
  },
});
