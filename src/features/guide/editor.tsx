import type { ReactNode } from "react";
import { commands, defineCommand, menuItems, whileEditing } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { Button, barItems, chordLabel, useDerived, useEditor } from "../../ui/index.ts";
import "./guide.css";
import { followGuide, goToStep, guideStep, STEPS } from "./steps.ts";

const NEEDS_3D = "These steps are for a 3D scene. Open one, or choose File › New Scene.";

function Guide(): ReactNode {
  const editor = useEditor();
  const index = useDerived([editor.settings.changed], () => editor.settings.get(guideStep));
  const is2d = useDerived([editor.tabs.active], () => editor.tab.scene.is2d);
  const step = STEPS[index];
  if (!step) return null;
  const keyOf = (command: string): string => {
    const chord = editor.keymap.chordFor(command);
    return chord === undefined ? "" : ` (${chordLabel(chord)})`;
  };
  return (
    <section className="guide" aria-label="First steps">
      <strong>{`${index + 1}/${STEPS.length} ${step.title}`}</strong>
      <p aria-live="polite">{is2d ? NEEDS_3D : step.text(keyOf)}</p>
      <Button
        label={index + 1 < STEPS.length ? "Skip" : "Finish"}
        onClick={() => goToStep(editor, index + 1)}
      />
      <Button
        icon="close"
        tone="quiet"
        title="Dismiss the guide"
        data-tip-note="Help › First Steps brings it back"
        onClick={() => goToStep(editor, STEPS.length)}
      />
    </section>
  );
}

const showGuide = defineCommand({
  id: "guide.show",
  title: "First Steps",
  needsBrowser: true,
  inTools: true,
  run: ({ editor }) => goToStep(editor, 0),
});

export const guideEditor = definePlugin({
  id: "guide/editor",
  activate(context) {
    context.add(commands, showGuide);
    context.add(menuItems, { menu: "help", group: "0 guide", command: showGuide.id });
    context.add(barItems, { id: "guide", bar: "notices", Body: Guide });
    whileEditing(context, followGuide);
  },
});
