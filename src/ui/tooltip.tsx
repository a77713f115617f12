import {
  cloneElement,
  type ReactElement,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Point } from "../editor/index.ts";
import { chordLabel, elementOf } from "./platform.ts";
import { useWindow, windowOf } from "./window-context.ts";

interface TooltipProps {
  readonly text: string;
  /** A chord such as "Mod+S". */
  readonly shortcut?: string | undefined;
  /** A second line, such as why the control is disabled. */
  readonly note?: string | undefined;
  readonly children: ReactElement<Record<string, unknown>>;
}

/**
 * Gives its child a tooltip. It only sets `data-tip`, which any element may also set by itself: one layer
 * shows them all, so a list pays nothing for each row.
 */
export function Tooltip({ text, shortcut, note, children }: TooltipProps): ReactNode {
  return cloneElement(children, { "data-tip": text, "data-tip-keys": shortcut, "data-tip-note": note });
}

const DELAY_MILLISECONDS = 450;
const MARGIN = 6;

/** The element that the pointer or the keyboard's focus has rested on. */
function useTipOwner(view: Window): HTMLElement | undefined {
  const [owner, setOwner] = useState<HTMLElement>();
  useEffect(() => {
    let timer: number | undefined;
    let current: HTMLElement | undefined;
    const follow = (next: HTMLElement | undefined): void => {
      if (next === current) return;
      current = next;
      clearTimeout(timer);
      setOwner(undefined);
      if (next)
        timer = window.setTimeout(() => setOwner(next.isConnected ? next : undefined), DELAY_MILLISECONDS);
    };
    const ownerOf = ({ target }: Event): HTMLElement | undefined =>
      elementOf(target)?.closest<HTMLElement>("[data-tip]") ?? undefined;
    const abort = new AbortController();
    const options = { capture: true, passive: true, signal: abort.signal };
    view.addEventListener(
      "pointerover",
      (event) => follow(event.buttons === 0 ? ownerOf(event) : undefined),
      options,
    );
    view.addEventListener(
      "focusin",
      (event) =>
        follow(view.document.activeElement?.matches("button:focus-visible") ? ownerOf(event) : undefined),
      options,
    );
    for (const type of ["pointerdown", "keydown", "wheel", "dragstart"]) {
      view.addEventListener(type, () => follow(undefined), options);
    }
    view.addEventListener("pointerout", (event) => event.relatedTarget ?? follow(undefined), options);
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [view]);
  return owner;
}

/** Below its owner if there is room. In a menu it goes to the side, where it covers no other item. */
function placeFor(owner: HTMLElement, width: number, height: number): Point {
  const box = owner.getBoundingClientRect();
  const { innerWidth, innerHeight } = windowOf(owner);
  if (owner.closest("[role=menu]")) {
    const fitsRight = box.right + width + 2 * MARGIN < innerWidth;
    return { x: fitsRight ? box.right + MARGIN : box.left - width - MARGIN, y: box.top };
  }
  const fitsBelow = box.bottom + height + 2 * MARGIN < innerHeight;
  return {
    x: box.left + (box.width - width) / 2,
    y: fitsBelow ? box.bottom + MARGIN : box.top - height - MARGIN,
  };
}

export function TooltipLayer(): ReactNode {
  const owner = useTipOwner(useWindow());
  const bubble = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!owner || !bubble.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = bubble.current;
    const { x, y } = placeFor(owner, width, height);
    style.left = `${Math.round(Math.max(Math.min(x, windowOf(owner).innerWidth - width - MARGIN), MARGIN))}px`;
    style.top = `${Math.round(y)}px`;
  }, [owner]);
  if (!owner) return null;
  const { tip, tipKeys, tipNote } = owner.dataset;
  return (
    <div ref={bubble} role="tooltip" className="tooltip">
      {tip}
      {tipKeys && <kbd>{chordLabel(tipKeys)}</kbd>}
      {tipNote && <div className="tooltip-note">{tipNote}</div>}
    </div>
  );
}
