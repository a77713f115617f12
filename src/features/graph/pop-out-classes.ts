// React Flow tells a mouse from a finger, and a field from its node, by `instanceof`. A pop-out's events and elements
// are of that window's own classes, so while a graph is in one, those count as this window's too.
import type { Dispose } from "../../plugin/index.ts";

const ordinary = Function.prototype[Symbol.hasInstance];
const popOuts: Window[] = [];

function isInstanceInAnyWindow(this: { readonly name: string }, value: unknown): boolean {
  const twins = popOuts.map((view) => Reflect.get(view, this.name) as unknown);
  return [this, ...twins].some((type) => ordinary.call(type, value));
}

export function acceptClassesOf(view: Window): Dispose {
  if (view === window) return () => undefined;
  const types = [MouseEvent, Element];
  popOuts.push(view);
  for (const type of types)
    Object.defineProperty(type, Symbol.hasInstance, { value: isInstanceInAnyWindow, configurable: true });
  return () => {
    popOuts.splice(popOuts.indexOf(view), 1);
    if (popOuts.length === 0) for (const type of types) Reflect.deleteProperty(type, Symbol.hasInstance);
  };
}
