import type { DockviewApi } from "dockview-react";
import type { z } from "zod";
import { defineService, type Editor } from "../editor/index.ts";
import { messageOf } from "../plugin/index.ts";
import { docking } from "./docking.ts";
import { CURRENT_LAYOUT, readLayoutFile, writeLayoutFile } from "./layout-files.ts";
import { openTools } from "./open-tools.ts";

type Stored = z.infer<typeof CURRENT_LAYOUT.schema>;

/** Keeps the dock's layout, and the list of open tools, in the project's folder. */
class CurrentLayout {
  /** Begun before the dock is there, so that the read costs the start nothing. */
  private readonly stored: Promise<Stored | undefined>;
  private writtenText = "";
  private writing = false;
  private hasWarned = false;

  constructor(private readonly editor: Editor) {
    this.stored = readLayoutFile(editor.project.files, CURRENT_LAYOUT).catch((error: unknown) => {
      this.fallBack(messageOf(error));
      return undefined;
    });
  }

  /** Fills the dock, and saves every change from then on. */
  async start(api: DockviewApi): Promise<void> {
    const stored = await this.stored;
    const dock = this.editor.service(docking);
    dock.attach(api);
    try {
      this.editor.service(openTools).reopen(stored?.tools ?? []);
      if (stored) dock.restore(stored.layout);
      else dock.reset();
    } catch (error) {
      this.fallBack(`${CURRENT_LAYOUT.path} is damaged (${messageOf(error)}).`);
    }
    // Only a change is written, so that just opening a project leaves its folder as it was.
    if (!this.hasWarned) this.writtenText = JSON.stringify(this.snapshot());
    this.hasWarned = false;
    dock.changed.subscribe(() => this.saveChanges());
  }

  private fallBack(problem: string): void {
    this.hasWarned = true;
    this.editor.log.warn(`The default layout is shown. ${problem}`);
  }

  private snapshot(): Stored {
    const { editor } = this;
    return {
      plinth: 1,
      layout: editor.service(docking).snapshot(),
      tools: editor.service(openTools).addresses,
    };
  }

  /** One write at a time, and then another if the layout has changed meanwhile. */
  private saveChanges(): void {
    const { project } = this.editor;
    if (this.writing || this.editor.service(docking).hasMaximised) return;
    const content = this.snapshot();
    const text = JSON.stringify(content);
    if (text === this.writtenText) return;
    this.writtenText = text;
    this.writing = true;
    void project.work.run("Saving the layout", async () => {
      await writeLayoutFile(project.files, CURRENT_LAYOUT, content).catch((error) => this.warnOnce(error));
      this.writing = false;
      this.saveChanges();
    });
  }

  private warnOnce(error: unknown): void {
    if (!this.hasWarned) this.editor.log.warn(`The layout was not saved. ${messageOf(error)}`);
    this.hasWarned = true;
  }
}

export const currentLayout = defineService((editor) => new CurrentLayout(editor));
