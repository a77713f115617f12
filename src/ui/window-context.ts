import { createContext, useContext } from "react";

export const WindowContext = createContext<Window | undefined>(undefined);

/** The browser window that a component is shown in, which is not the global one once its panel is popped out. */
export function useWindow(): Window {
  return useContext(WindowContext) ?? window;
}

/** The window that holds a node, with that window's own constructors. */
export function windowOf(node: Node): Window & typeof globalThis {
  return node.ownerDocument?.defaultView ?? window;
}
