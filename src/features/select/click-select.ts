import { CLICK_PIXELS, distanceBetween, type PointerHandler, pickNode } from "../../editor/index.ts";

/** Takes any left press that nothing else wanted. */
export const clickSelectHandler: PointerHandler = {
  id: "select",
  layer: "selection",
  hints: [
    { button: "left", text: "Select" },
    { keys: ["Shift"], button: "left", text: "Add or remove" },
  ],
  press(editor, press) {
    if (press.button !== "left") return undefined;
    let dragged = false;
    return {
      move(input) {
        dragged ||= distanceBetween(input, press) >= CLICK_PIXELS;
      },
      release(input) {
        if (dragged) return;
        const { selection } = editor.tab;
        const node = pickNode(editor, press);
        if (!input.shift && !input.mod) selection.set(node ? [node] : []);
        else if (node) selection.toggle(node);
      },
      cancel: () => undefined,
    };
  },
};
