import {
  AmountDrag,
  circlePoints,
  defineService,
  distanceBetween,
  type Editor,
  type Handle,
  ICON_PIXELS,
  OVERLAY_COLORS,
  type Overlay,
  overlays,
  type Painter,
  type PointerHandler,
  paintWorldLine,
  pointerHandlers,
  squareAround,
} from "../../editor/index.ts";
import { Cell, definePlugin } from "../../plugin/index.ts";
import { HandleDrag } from "./handle-drag.ts";
import { handleAt, type ShownHandle, shownHandles } from "./shown-handles.ts";

const hoveredKey = defineService((editor) => {
  const key = new Cell<string | undefined>(undefined);
  key.subscribe(editor.viewport.requestFrame);
  return key;
});

/** Such as "Range 4.20 m". */
function labelOf(
  { title, spec: { unit, integer }, unset, value }: Handle,
  drag: HandleDrag | undefined,
): string {
  const number = drag?.value ?? value;
  if (unset !== undefined && !drag?.typed.text) return `${title}: ${unset}`;
  const text = drag?.typed.text ? `${drag.typed.text}_` : number.toFixed(integer ? 0 : unit === "°" ? 1 : 2);
  return `${title} ${text}${unit === undefined ? "" : unit === "°" ? unit : ` ${unit}`}`;
}

function paintHandle(
  { tab: { camera } }: Editor,
  painter: Painter,
  { handle, at, color, hint }: ShownHandle,
  lit: boolean,
): void {
  if (handle.from && hint === "radius") {
    paintWorldLine(painter, camera, circlePoints(handle.from, camera.forward, handle.value), {
      color,
      width: 1.5,
    });
  }
  if (handle.from) {
    // It starts clear of the node's icon.
    const share = Math.min(1, (ICON_PIXELS * 0.7) / distanceBetween(camera.toScreen(handle.from), at));
    paintWorldLine(painter, camera, [handle.from.clone().lerp(handle.position, share), handle.position], {
      color,
      dashed: true,
    });
  }
  const square = squareAround(at, lit ? 6 : handle.faint ? 2.5 : 4);
  const shade = lit ? OVERLAY_COLORS.text : color;
  if (handle.unset === undefined)
    painter.polygon(square, { color: shade, opacity: handle.faint && !lit ? 0.6 : 1 });
  else painter.line(square, { color: shade, width: 1.5, closed: true });
}

const handleOverlay: Overlay = {
  id: "handles",
  layer: 60,
  paint(editor, painter) {
    const gesture = editor.input.gesture.value;
    const drag = gesture instanceof HandleDrag ? gesture : undefined;
    // While the gizmo is dragged they can't be grabbed, and would only be in the way.
    if (gesture instanceof AmountDrag && !drag) return;
    const litKey = drag?.grabbed.key ?? editor.service(hoveredKey).value;
    const shown = shownHandles(editor);
    for (const one of shown) paintHandle(editor, painter, one, one.key === litKey);
    const lit = shown.find(({ key }) => key === litKey) ?? drag?.grabbed;
    if (lit) painter.label({ x: lit.at.x + 14, y: lit.at.y }, labelOf(lit.handle, drag), lit.color);
  },
  handles(editor) {
    const shown = shownHandles(editor);
    const { width, height } = editor.viewport.size;
    return shown
      .filter(
        (one) =>
          one.at.x >= 0 &&
          one.at.y >= 0 &&
          one.at.x < width &&
          one.at.y < height &&
          handleAt(shown, one.at) === one,
      )
      .map(({ handle, at }) => ({ id: handle.id, x: at.x, y: at.y }));
  },
};

const handleHandler: PointerHandler = {
  id: "handles",
  layer: "handles",
  hover(editor, input) {
    const found = input && handleAt(shownHandles(editor), input);
    editor.service(hoveredKey).set(found?.key);
    return found !== undefined;
  },
  press(editor, input) {
    const found = input.button === "left" ? handleAt(shownHandles(editor), input) : undefined;
    return found && new HandleDrag(editor, found, input);
  },
};

export const handleEditor = definePlugin({
  id: "handles/editor",
  activate(context) {
    context.add(overlays, handleOverlay);
    context.add(pointerHandlers, handleHandler);
  },
});
