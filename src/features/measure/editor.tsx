import { IconMan, IconRulerMeasure } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Vector3 } from "three";
import { z } from "zod";
import {
  commands,
  defineCommand,
  type Editor,
  keyBindings,
  menuItems,
  overlays,
  pointerHandlers,
  vec3Argument,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { barItems, CommandButton, icons, Segmented, useCell, useEditor } from "../../ui/index.ts";
import { figureHandler, figureOverlay, figurePlace, placeFigure } from "./figure.ts";
import { TapeGesture, tape, tapeOverlay } from "./tape.ts";

function isTapeOut(editor: Editor): boolean {
  return editor.service(tape).value !== undefined || editor.input.gesture.value instanceof TapeGesture;
}

const toggleTape = defineCommand({
  id: "measure.tape",
  title: "Tape Measure",
  checked: isTapeOut,
  run({ editor }) {
    const wasOut = isTapeOut(editor);
    editor.cancelGesture();
    editor.service(tape).set(undefined);
    if (!wasOut) editor.input.begin(new TapeGesture(editor));
    editor.commandStateChanged.emit();
  },
});

const toggleFigure = defineCommand({
  id: "measure.figure",
  title: "Human Reference",
  args: z.strictObject({ at: vec3Argument.optional() }),
  disabled: ({ tab }) => (tab.scene.is2d ? "It is for 3D scenes" : undefined),
  checked: (editor) => figurePlace(editor) !== undefined,
  run({ editor }, { at }) {
    const { input, viewport, picker } = editor;
    const pixel = (input.pointerInside && input.pointer) || {
      x: viewport.size.width / 2,
      y: viewport.size.height / 2,
    };
    placeFigure(
      editor,
      at ? new Vector3(...at) : figurePlace(editor) ? undefined : picker.surface("drop", pixel).point,
    );
  },
});

function MeasureButtons(): ReactNode {
  const editor = useEditor();
  const { is2d } = useCell(editor.tabs.active).scene;
  return (
    <Segmented label="Measuring">
      <CommandButton command={toggleTape.id} icon="tape" />
      {!is2d && (
        <CommandButton
          command={toggleFigure.id}
          icon="figure"
          title="Human Reference, 1.8 m tall. Drag it about. It is never saved"
        />
      )}
    </Segmented>
  );
}

export const measureEditor = definePlugin({
  id: "measure/editor",
  activate(context) {
    context.add(commands, toggleTape, toggleFigure);
    context.add(
      keyBindings,
      { chord: "Shift+M", command: toggleTape.id },
      { chord: "H", command: toggleFigure.id },
    );
    context.add(icons, { name: "tape", Svg: IconRulerMeasure }, { name: "figure", Svg: IconMan });
    context.add(
      menuItems,
      { menu: "tools", group: "0 blockout", command: toggleTape.id, icon: "tape" },
      { menu: "tools", group: "0 blockout", command: toggleFigure.id, icon: "figure" },
    );
    context.add(barItems, { id: "measure", bar: "viewport", Body: MeasureButtons });
    context.add(overlays, figureOverlay, tapeOverlay);
    context.add(pointerHandlers, figureHandler);
  },
});
