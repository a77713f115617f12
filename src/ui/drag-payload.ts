import { type DragEvent, useState } from "react";
import { Cell } from "../plugin/index.ts";
import { useCell } from "./subscriptions.ts";

/** A plugin's kinds are named after it, as in "dialogue/line", so that none can pass for another. */
type PluginKindName = `${string}/${string}`;

export type DragPayload =
  | { readonly kind: "asset"; readonly path: string }
  | { readonly kind: "nodes"; readonly ids: readonly string[] }
  | { readonly kind: PluginKindName };

/** What is being dragged within the editor. Browsers hide a drag's own data until the drop, too late to preview. */
export const dragPayload = new Cell<DragPayload | undefined>(undefined);

/** One type of thing that can be dragged. Sources and targets share this object, and so agree on the data. */
export interface DragKind<Data extends object> {
  /** For the `onDragStart` of a `draggable` element. */
  start(event: DragEvent<HTMLElement>, data: Data): void;
  /** The data of the drag in progress, if it is of this kind. */
  peek(): Data | undefined;
}

function createKind<Data extends object>(kind: DragPayload["kind"]): DragKind<Data> {
  return {
    start({ dataTransfer, currentTarget }, data) {
      // Firefox starts no drag that carries nothing.
      dataTransfer.setData("application/x-plinth", kind);
      dataTransfer.effectAllowed = "copy";
      dragPayload.set({ ...data, kind } as DragPayload);
      // On the element itself, which still gets the event if it has scrolled out of its list by then.
      currentTarget.addEventListener("dragend", () => dragPayload.set(undefined), { once: true });
    },
    peek: () => (dragPayload.value?.kind === kind ? (dragPayload.value as Data) : undefined),
  };
}

export function defineDragKind<Data extends object & { readonly kind?: never }>(
  name: PluginKindName,
): DragKind<Data> {
  return createKind(name);
}

/** A file's card from the Assets panel. */
export const assetDrag = createKind<{ readonly path: string }>("asset");
/** Rows of the Hierarchy. */
export const nodesDrag = createKind<{ readonly ids: readonly string[] }>("nodes");

interface DropTargetProps {
  /** "ready" while a drag that it would take is under way, and "over" once that is over it. */
  readonly "data-drop": "ready" | "over" | undefined;
  onDragOver(event: DragEvent): void;
  onDragLeave(): void;
  onDrop(event: DragEvent): void;
}

/** Gives the props that make an element take one kind of drag. */
export function useDropTarget<Data extends object>(
  kind: DragKind<Data>,
  drop: (data: Data) => void,
  accepts: (data: Data) => boolean = () => true,
): DropTargetProps {
  const payload = useCell(dragPayload);
  const [hoveredBy, setHoveredBy] = useState<DragPayload>();
  const accepted = (): Data | undefined => {
    const data = kind.peek();
    return data && accepts(data) ? data : undefined;
  };
  return {
    "data-drop": accepted() && (hoveredBy === payload ? "over" : "ready"),
    onDragOver(event) {
      if (!accepted()) return;
      event.preventDefault();
      setHoveredBy(dragPayload.value);
    },
    onDragLeave: () => setHoveredBy(undefined),
    onDrop(event) {
      const data = accepted();
      if (!data) return;
      event.preventDefault();
      drop(data);
    },
  };
}

/** Ends a drag that follows the pointer, and so gets no events from the browser, on whatever lies under it. */
export function dropUnderPointer({ view, clientX, clientY }: PointerEvent): void {
  const event = new window.DragEvent("drop", { bubbles: true, cancelable: true, clientX, clientY });
  view?.document.elementFromPoint(clientX, clientY)?.dispatchEvent(event);
}
