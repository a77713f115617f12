import type { Editor } from "../../editor/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import { dragPayload } from "../../ui/index.ts";
import { AssetDrop } from "./asset-drop.ts";
import { ActionDrop, dropActions } from "./drop-actions.ts";
import { pointerInput } from "./pointer-events.ts";

function beginDrop(editor: Editor, path: string): AssetDrop | ActionDrop {
  const action = editor.registry.all(dropActions).findLast((other) => other.accepts(editor, path));
  return action ? new ActionDrop(editor, path, action) : new AssetDrop(editor, path);
}

/** Previews and places an asset that is dragged from a panel onto `element`. */
export function acceptAssetDrops(element: HTMLElement, editor: Editor): Dispose {
  const stop = new AbortController();
  const { signal } = stop;
  let current: AssetDrop | ActionDrop | undefined;
  const cancel = (): void => {
    current?.cancel();
    current = undefined;
  };
  const over = (event: DragEvent): void => {
    const payload = dragPayload.value;
    if (payload?.kind !== "asset") return;
    event.preventDefault();
    current ??= beginDrop(editor, payload.path);
    current.moveTo(pointerInput(element, event));
  };
  const drop = (event: DragEvent): void => {
    if (!current) return;
    event.preventDefault();
    element.toggleAttribute("data-pressed", true);
    element.focus({ preventScroll: true });
    void current.drop(pointerInput(element, event));
    current = undefined;
  };
  element.addEventListener("dragenter", over, { signal });
  element.addEventListener("dragover", over, { signal });
  element.addEventListener("dragleave", cancel, { signal });
  element.addEventListener("drop", drop, { signal });
  return disposeAll(() => stop.abort(), cancel, dragPayload.subscribe(cancel));
}
