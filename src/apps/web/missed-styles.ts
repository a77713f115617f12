import type { Cell } from "../../plugin/index.ts";

/** The style sheet of code that loads on demand is asked for only once, so those that an outage cut off are put in again. */
export function fetchMissedStyles(outage: Cell<string | undefined>): void {
  const missed: HTMLLinkElement[] = [];
  const note = ({ target }: Event): void => {
    if (target instanceof HTMLLinkElement && target.rel === "stylesheet") missed.push(target);
  };
  document.addEventListener("error", note, { capture: true });
  outage.subscribe(() => {
    if (outage.value === undefined) for (const link of missed.splice(0)) link.replaceWith(link.cloneNode());
  });
}
