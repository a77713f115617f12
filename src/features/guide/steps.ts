import { z } from "zod";
import { type ChangeSet, nodeTable } from "../../document/index.ts";
import { defineSetting, type Editor } from "../../editor/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";

interface Step {
  readonly title: string;
  /** `keyOf` gives a command's shortcut in brackets, or nothing. */
  text(keyOf: (command: string) => string): string;
  /** Calls `done` when the person has done it. */
  watch(editor: Editor, done: () => void): Dispose;
}

function watchEdits(editor: Editor, done: () => void, isIt: (changes: ChangeSet) => boolean): Dispose {
  let since = editor.tab.document.baseline();
  const look = (): void => {
    const changes = since.changes();
    since = editor.tab.document.baseline();
    if (isIt(changes)) done();
  };
  return editor.statusChanged.subscribe(look);
}

/** It is done when the run stops, so that the next step does not talk over it. */
function watchRun(editor: Editor, done: () => void, state: string): Dispose {
  let hasRun = false;
  return editor.running.subscribe((run) => {
    hasRun ||= run?.state === state;
    if (hasRun && !run) done();
  });
}

export const STEPS: readonly Step[] = [
  {
    title: "Draw",
    text: () =>
      "Right-click in the view and choose Create › Box. Drag a footprint, let go, and click for its height.",
    watch: (editor, done) =>
      watchEdits(editor, done, (changes) =>
        changes.of(nodeTable).some(({ before, after }) => !before && after?.components?.Shape),
      ),
  },
  {
    title: "Place",
    text: () =>
      "Drag a model from Assets into the view. If there is none, drop a model's file on the editor first, or skip this.",
    watch: (editor, done) =>
      watchEdits(editor, done, (changes) =>
        changes.of(nodeTable).some(({ before, after }) => !before && after?.instance),
      ),
  },
  {
    title: "Simulate",
    text: (keyOf) =>
      `Select a box or a model, lift it by its green arrow, and add a Rigid Body in the Inspector. Simulate${keyOf("simulate.toggle")} drops it, and Stop puts it back.`,
    watch: (editor, done) => watchRun(editor, done, "simulating"),
  },
  {
    title: "Play",
    text: (keyOf) =>
      `Right-click the ground and choose Play From Here. Walk with W, A, S and D, and then Stop${keyOf("simulate.stop")}.`,
    watch: (editor, done) => watchRun(editor, done, "playing"),
  },
];

/** The index of the step on show. Past the last, the guide is put away. */
export const guideStep = defineSetting<number>({ key: "guideStep", type: z.int().min(0), default: 0 });

export function goToStep({ settings, log }: Editor, index: number): void {
  settings.set(guideStep, index).catch((error: unknown) => log.failure(error));
}

/** Moves on from each step as it is done. */
export function followGuide(editor: Editor): Dispose {
  let stopWatching: Dispose | undefined;
  const watch = (): void => {
    stopWatching?.();
    const index = editor.settings.get(guideStep);
    stopWatching = STEPS[index]?.watch(editor, () => goToStep(editor, index + 1));
  };
  watch();
  return disposeAll(
    () => stopWatching?.(),
    editor.settings.changed.subscribe((key) => key === guideStep.key && watch()),
  );
}
