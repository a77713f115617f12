import type { ReactNode } from "react";
import { commands, defineCommand, keyBindings, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { Button, barItems, chordLabel, showModal, useDerived, useEditor } from "../../ui/index.ts";
import "./palette.css";
import { Palette } from "./palette.tsx";
import { assetSource, commandSource, nodeSource, type PaletteEntry, paletteSources } from "./sources.ts";

export { paletteSources } from "./sources.ts";

const openPalette = defineCommand({
  id: "palette.open",
  title: "Search Commands…",
  whileTyping: "always",
  async run({ editor }) {
    editor.cancelGesture();
    const entry = await showModal<PaletteEntry>(editor, {
      title: "Palette",
      className: "palette",
      bare: true,
      lightDismiss: true,
      content: (close) => <Palette choose={close} />,
    });
    // The dialog gives the focus back a moment after it closes, and must not take it from what this opens.
    await editor.project.work.run("Closing the palette", () => new Promise((resolve) => setTimeout(resolve)));
    await entry?.run();
  },
});

function PaletteButton(): ReactNode {
  const editor = useEditor();
  const chord = useDerived([editor.keymap.changed], () => editor.keymap.chordFor(openPalette.id));
  return (
    <Button
      className="palette-button"
      icon="search"
      label="Search commands"
      aria-label="Search commands"
      aria-description={chord && chordLabel(chord)}
      title="Search commands, nodes and assets"
      onClick={() => void editor.invoke(openPalette.id)}
    >
      {chord && <kbd data-aside={chordLabel(chord)} />}
    </Button>
  );
}

export const paletteEditor = definePlugin({
  id: "palette/editor",
  activate(context) {
    context.add(commands, openPalette);
    context.add(paletteSources, commandSource, nodeSource, assetSource);
    context.add(keyBindings, { chord: "Mod+K", command: openPalette.id });
    context.add(menuItems, { menu: "help", group: "1 find", command: openPalette.id, icon: "search" });
    context.add(barItems, { id: "palette", bar: "tools", Body: PaletteButton });
  },
});
