import { type RefObject, useEffect } from "react";
import { windowOf } from "../../ui/index.ts";

/**
 * When the node that has the focus is deleted, the browser gives the focus to the page, where the next key would
 * edit the scene. This hands it to the view instead.
 */
export function useKeptFocus(holder: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const element = holder.current as HTMLElement;
    const page = element.ownerDocument;
    const stop = new AbortController();
    let last: Element | null = null;
    const note = (): void => {
      last = element.contains(page.activeElement) ? page.activeElement : null;
    };
    page.addEventListener("focusin", note, { signal: stop.signal });
    const observer = new (windowOf(element).MutationObserver)(() => {
      if (last && !last.isConnected && page.activeElement === page.body)
        element.focus({ preventScroll: true });
    });
    observer.observe(element, { childList: true, subtree: true });
    return () => {
      stop.abort();
      observer.disconnect();
    };
  }, [holder]);
}
