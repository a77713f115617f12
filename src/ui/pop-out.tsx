import { type ReactNode, useEffect } from "react";
import { createPortal } from "react-dom";
import type { Dispose } from "../plugin/index.ts";
import { useEditor } from "./editor-context.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { curbPageHabits } from "./page-habits.ts";
import { TooltipLayer } from "./tooltip.tsx";
import { WindowContext } from "./window-context.ts";

/** The theme lives in the attributes and the inline style of the main window's root element. */
function followRootElement(view: Window): Dispose {
  const [from, to] = [document.documentElement, view.document.documentElement];
  const copy = (): void => {
    for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
    for (const { name, value } of from.attributes) to.setAttribute(name, value);
  };
  copy();
  const observer = new MutationObserver(copy);
  observer.observe(from, { attributes: true });
  return () => observer.disconnect();
}

/** The dock copies the style sheets only once, and lazy panels and plugins bring theirs later. */
function followLaterStyles(view: Window): Dispose {
  const copies = new Map<Node, Element>();
  const observer = new MutationObserver((records) => {
    for (const { addedNodes, removedNodes } of records) {
      for (const node of removedNodes) copies.get(node)?.remove();
      for (const node of addedNodes) {
        if (!(node instanceof Element) || !node.matches("style, link[rel=stylesheet]")) continue;
        copies.set(node, view.document.head.appendChild(view.document.importNode(node, true)));
      }
    }
  });
  observer.observe(document.head, { childList: true });
  return () => observer.disconnect();
}

/** The browser would show a dropped file in place of the panels. */
function refuseFiles(view: Window, signal: AbortSignal): void {
  const refuse = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "none";
  };
  view.addEventListener("dragover", refuse, { signal });
  view.addEventListener("drop", refuse, { signal });
}

/** Gives a popped-out window what the shell gives the main one: keys, tooltips and the theme. */
export function PopOut({ view }: { readonly view: Window }): ReactNode {
  const editor = useEditor();
  useEffect(() => {
    const abort = new AbortController();
    const { signal } = abort;
    listenToKeyboard(editor, view, signal);
    curbPageHabits(view, signal);
    refuseFiles(view, signal);
    for (const stop of [followRootElement(view), followLaterStyles(view)])
      signal.addEventListener("abort", stop);
    return () => abort.abort();
  }, [editor, view]);
  return createPortal(
    <WindowContext value={view}>
      <TooltipLayer />
    </WindowContext>,
    view.document.body,
  );
}
