import type { DockviewApi } from "dockview-react";
import { useCallback, useEffect, useState, useSyncExternalStore } from "react";
import type { DockItem } from "./dock-items.tsx";
import { docking } from "./docking.ts";
import { useEditor } from "./editor-context.ts";
import { useDerived } from "./subscriptions.ts";

type DockEvent = (listener: () => void) => { dispose(): void };

export function useDockItem(id: string | undefined): DockItem | undefined {
  const dock = useEditor().service(docking);
  return useDerived([dock.items], () => dock.find(id));
}

/** Reads a value again after each of one kind of the dock's events. */
export function useDockValue<T>(event: DockEvent, read: () => T): T {
  const subscribe = useCallback(
    (notify: () => void) => {
      const listener = event(notify);
      return () => listener.dispose();
    },
    [event],
  );
  return useSyncExternalStore(subscribe, read);
}

/** Counts the times that any panel was docked somewhere else. */
export function useMoves(dock: DockviewApi): number {
  const [moves, setMoves] = useState(0);
  useEffect(() => {
    const count = (): void => setMoves((before) => before + 1);
    const listeners = [
      dock.onDidMovePanel(count),
      dock.onDidLayoutFromJSON(count),
      dock.onDidAddGroup(count),
    ];
    return () => {
      for (const listener of listeners) listener.dispose();
    };
  }, [dock]);
  return moves;
}

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** A React key that differs whenever the object does. */
export function keyOf(thing: object): number {
  if (!serials.has(thing)) serials.set(thing, ++lastSerial);
  return serials.get(thing) as number;
}

/** The browser window that a panel or a group is in now. */
export function useDockWindow(api: { readonly onDidLocationChange: DockEvent; getWindow(): Window }): Window {
  // A pop-out that has just closed has no window for a moment.
  return useDockValue(api.onDidLocationChange, () => api.getWindow() ?? window);
}
