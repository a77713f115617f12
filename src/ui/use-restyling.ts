import { type RefObject, useEffect, useState } from "react";
import { windowOf } from "./window-context.ts";

/** Counts the changes of theme in an element's window, since a canvas keeps the colours that it was painted in. */
export function useRestyling(element: RefObject<HTMLElement | null>): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const target = element.current;
    if (!target) return;
    const observer = new (windowOf(target).MutationObserver)(() => setCount((old) => old + 1));
    observer.observe(target.ownerDocument.documentElement, { attributeFilter: ["style"] });
    return () => observer.disconnect();
  }, [element]);
  return count;
}
