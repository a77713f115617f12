import { defineService, type Editor } from "../editor/index.ts";
import { Cell, messageOf, takingTurns } from "../plugin/index.ts";
import { DamagedLayoutError, NAMED_LAYOUTS, readLayoutFile, writeLayoutFile } from "./layout-files.ts";
import type { SavedLayout } from "./saved-layout.ts";

export interface NamedLayout {
  readonly name: string;
  readonly layout: SavedLayout;
}

/** The layouts that a person has saved in this project. */
class NamedLayouts {
  /** As of the last `read`, sorted by name. */
  readonly all = new Cell<readonly NamedLayout[]>([]);
  private readonly inTurn = takingTurns();

  constructor(private readonly editor: Editor) {}

  async read(): Promise<readonly NamedLayout[]> {
    const { project, log } = this.editor;
    try {
      this.all.set((await readLayoutFile(project.files, NAMED_LAYOUTS))?.layouts ?? []);
    } catch (error) {
      if (!(error instanceof DamagedLayoutError)) throw error;
      log.warn(`The named layouts could not be read. ${messageOf(error)}`);
      await this.write([]);
    }
    return this.all.value;
  }

  /** With no layout, it deletes the name. The file is read first, as another tab may have added to it. */
  put(name: string, layout: SavedLayout | undefined): Promise<void> {
    return this.editor.project.work.run("Saving the layout", () =>
      this.inTurn(async () => {
        const others = (await this.read()).filter((other) => other.name !== name);
        await this.write(layout ? [...others, { name, layout }] : others);
      }),
    );
  }

  private async write(unsorted: readonly NamedLayout[]): Promise<void> {
    const layouts = unsorted.toSorted((a, b) => a.name.localeCompare(b.name));
    await writeLayoutFile(this.editor.project.files, NAMED_LAYOUTS, { plinth: 1, layouts });
    this.all.set(layouts);
  }
}

export const namedLayouts = defineService((editor) => new NamedLayouts(editor));
