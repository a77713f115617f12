import { z } from "zod";
import { defineCommand, defineService, type Editor } from "../../editor/index.ts";
import { Cell, type Dispose, defineExtensionPoint, UserError } from "../../plugin/index.ts";
import type { SurfaceLook } from "../../render/index.ts";
import { sceneSurface } from "../viewport/editor.tsx";

/** A way to see a 3D scene in the scene view. */
export interface ViewMode {
  readonly id: string;
  readonly title: string;
  readonly icon: string;
  /** Left out, surfaces are lit. */
  readonly look?: SurfaceLook;
  /** The id of a pass that runs on request. */
  readonly pass?: string;
}

export const viewModes = defineExtensionPoint<ViewMode>("view modes", (mode) => mode.id);

export const LIT: ViewMode = { id: "lit", title: "Lit", icon: "view-lit" };

class ShownMode {
  readonly mode = new Cell(LIT);
  private stopPass: Dispose | undefined;

  constructor(private readonly editor: Editor) {
    editor.registry.onChange(viewModes, () => {
      if (!editor.registry.all(viewModes).includes(this.mode.value)) this.show(LIT);
    });
  }

  show(mode: ViewMode): void {
    const surface = this.editor.service(sceneSurface);
    this.stopPass?.();
    this.stopPass = mode.pass === undefined ? undefined : surface.requestPass(mode.pass);
    surface.look = mode.look;
    surface.requestFrame();
    this.mode.set(mode);
    this.editor.commandStateChanged.emit();
  }
}

export const shownMode = defineService((editor) => new ShownMode(editor));

export const setViewMode = defineCommand({
  id: "view.mode",
  title: "Next View Mode",
  needsBrowser: true,
  args: z.strictObject({ mode: z.string().optional() }),
  disabled: ({ tab }) => (tab.scene.is2d ? "A 2D scene has one way to be seen" : undefined),
  checked: (editor, { mode }) => editor.service(shownMode).mode.value.id === mode,
  run({ editor }, { mode: id }) {
    const shown = editor.service(shownMode);
    const all = editor.registry.all(viewModes);
    const mode =
      id === undefined
        ? all[(all.indexOf(shown.mode.value) + 1) % all.length]
        : all.find((each) => each.id === id);
    if (!mode)
      throw new UserError(
        `There is no view mode "${id}". There are ${all.map((each) => each.id).join(", ")}.`,
      );
    shown.show(mode);
  },
});
