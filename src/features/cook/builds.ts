import { type CommandContext, commands, defineService, type Editor } from "../../editor/index.ts";
import { Cell, messageOf, UserError } from "../../plugin/index.ts";
import { type BuildReport, summarise } from "./build-report.ts";
import { type BuildProgress, builders, type FinishedBuild } from "./builder.ts";

export type BuildState =
  | { readonly status: "building"; readonly progress?: BuildProgress; cancel(): void }
  | ({ readonly status: "built" } & FinishedBuild)
  | { readonly status: "failed"; readonly message: string };

export const builds = defineService(() => ({
  last: new Cell<BuildState | undefined>(undefined),
  folder: new Cell("build"),
}));

/** A build reads the disk. False if the person would rather not go on. */
async function settleUnsaved({ editor, dialogs }: CommandContext): Promise<boolean> {
  const unsaved = (): typeof editor.tabs.all.value =>
    editor.tabs.all.value.filter((tab) => tab.dirty && tab.path);
  if (unsaved().length === 0) return true;
  const message = `A build holds what is saved, and there are unsaved edits in ${unsaved()
    .map(({ path }) => path)
    .join(", ")}.`;
  if (!dialogs) {
    editor.log.warn(message);
    return true;
  }
  const choice = await dialogs.choose({
    title: "Save before building?",
    message,
    choices: [
      { id: "without", label: "Build Without Them" },
      { id: "save", label: "Save and Build", tone: "primary" },
    ],
  });
  if (choice !== "save") return choice !== undefined;
  for (const tab of unsaved())
    await editor.registry.find(commands, "scene.save")?.run({ editor, tab, dialogs }, {});
  return unsaved().length === 0;
}

export function whyNotNow(editor: Editor): string | undefined {
  if (editor.registry.all(builders).length === 0) return "A build runs the project's code, which is off.";
  return editor.service(builds).last.value?.status === "building" ? "A build is under way." : undefined;
}

export async function build(context: CommandContext, output: string): Promise<BuildReport | undefined> {
  const { editor } = context;
  if (!(await settleUnsaved(context))) return undefined;
  const [builder, refusal] = [editor.registry.all(builders).at(-1), whyNotNow(editor)];
  if (!builder || refusal) throw new UserError(refusal);
  const { last } = editor.service(builds);
  const abort = new AbortController();
  const building = { status: "building", cancel: () => abort.abort() } as const;
  const show = (state: BuildState | undefined): void => {
    last.set(state);
    editor.commandStateChanged.emit();
  };
  show(building);
  try {
    const finished = await editor.project.work.run(
      "Building the game",
      ({ signal, report }) => {
        signal.addEventListener("abort", building.cancel);
        return builder.build(output, abort.signal, (progress) => {
          report(progress.done / progress.total);
          last.set({ ...building, progress });
        });
      },
      { cancellable: true },
    );
    show({ status: "built", ...finished });
    for (const warning of finished.report.warnings) editor.log.warn(warning);
    editor.log.info(`Built the game: ${summarise(finished.report)}`);
    return finished.report;
  } catch (error) {
    show(abort.signal.aborted ? undefined : { status: "failed", message: messageOf(error) });
    if (abort.signal.aborted) return undefined;
    throw error;
  }
}
