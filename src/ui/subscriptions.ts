import { useCallback, useMemo, useSyncExternalStore } from "react";
import { type Dispose, disposeAll, type ExtensionPoint } from "../plugin/index.ts";
import { useEditor } from "./editor-context.ts";

/** A Signal or a Cell. */
export interface Subscribable {
  subscribe(listener: () => void): Dispose;
}

function subscribeToAll(signals: readonly Subscribable[], listener: () => void): Dispose {
  return disposeAll(...signals.map((signal) => signal.subscribe(listener)));
}

export function useCell<T>(cell: Subscribable & { readonly value: T }): T {
  return useSyncExternalStore(cell.subscribe, () => cell.value);
}

/** Renders again whenever one of the signals fires, and gives a number that rises each time. */
export function useSignal(...signals: readonly Subscribable[]): number {
  const store = useMemo(() => {
    let version = 0;
    return {
      read: () => version,
      subscribe(notify: () => void): Dispose {
        // A signal may have fired between the render and now.
        version++;
        return subscribeToAll(signals, () => {
          version++;
          notify();
        });
      },
    };
    // biome-ignore lint/correctness/useExhaustiveDependencies: the signals are the dependencies
  }, signals);
  return useSyncExternalStore(store.subscribe, store.read);
}

/** Reads a value after each signal, and renders again only if it differs. `read` must not make a new object. */
export function useDerived<T>(signals: readonly Subscribable[], read: () => T): T {
  // biome-ignore lint/correctness/useExhaustiveDependencies: the signals are the dependencies
  const subscribe = useCallback((notify: () => void) => subscribeToAll(signals, notify), signals);
  return useSyncExternalStore(subscribe, read);
}

export function useContributions<T>(point: ExtensionPoint<T>): readonly T[] {
  const { registry } = useEditor();
  const subscribe = useCallback((notify: () => void) => registry.onChange(point, notify), [registry, point]);
  return useSyncExternalStore(subscribe, () => registry.all(point));
}
