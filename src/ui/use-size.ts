import { type RefObject, useLayoutEffect, useState } from "react";
import { windowOf } from "./window-context.ts";

/** An element's inner size, without its scroll bars. */
export function useSize(element: RefObject<HTMLElement | null>): {
  readonly width: number;
  readonly height: number;
} {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = target;
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    measure();
    const observer = new (windowOf(target).ResizeObserver)(measure);
    observer.observe(target);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
