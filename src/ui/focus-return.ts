/** For Radix's `onCloseAutoFocus`: gives the focus back, unless what was chosen has put it somewhere else. */
export function returnFocus(event: Event, earlier: Element | null): void {
  event.preventDefault();
  if (document.activeElement === document.body && earlier instanceof HTMLElement) {
    earlier.focus({ preventScroll: true });
  }
}
