import type { ReactNode } from "react";
import { z } from "zod";
import {
  defineCommand,
  type GeneratedItems,
  hiddenOverlays,
  isOverlayShown,
  overlayFilters,
} from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { MenuButton } from "../../ui/index.ts";

export const showOverlay = defineCommand({
  id: "view.overlay",
  title: "Show or Hide an Overlay",
  needsBrowser: true,
  unlisted: true,
  args: z.strictObject({ id: z.string(), on: z.boolean().optional() }),
  checked: (editor, { id }) => isOverlayShown(editor, id),
  async run({ editor }, { id, on = !isOverlayShown(editor, id) }) {
    const known = editor.registry.all(overlayFilters).map((filter) => filter.id);
    if (!known.includes(id))
      throw new UserError(`There is no overlay "${id}". There are ${known.join(", ")}.`);
    const stored = editor.settings.update(hiddenOverlays, (hidden) => [
      ...hidden.filter((other) => other !== id),
      ...(on ? [] : [id]),
    ]);
    editor.commandStateChanged.emit();
    editor.viewport.requestFrame();
    await stored;
  },
});

export const overlayItems: GeneratedItems = {
  id: "overlay-filters",
  menu: "overlays",
  group: "1 filters",
  generate: ({ registry }) =>
    registry
      .all(overlayFilters)
      .map(({ id, title }) => ({ command: showOverlay.id, args: { id }, label: title })),
};

export function OverlayMenu(): ReactNode {
  return <MenuButton menu="overlays" icon="overlays" label="Overlays" iconOnly />;
}
