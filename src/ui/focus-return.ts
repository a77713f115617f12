/** For Radix's `onCloseAutoFocus`: gives the focus back, unless what was chosen has put it somewhere else. */
export function returnFocus(event: Event, earlier: Element | null): void {
  event.preventDefault();
  if (!earlier) return;
  const { activeElement, body } = earlier.ownerDocument;
  if (activeElement === body) (earlier as HTMLElement).focus({ preventScroll: true });
}
