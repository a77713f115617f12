import { type Json, type JsonObject, own } from "../../document/index.ts";
import { type BoardKeys, initialOf } from "../blackboards/schema.ts";
import { BINDING } from "./markup.ts";

/** Every key's value: the one that has been set, or else the one that it starts with. */
export function valuesOf(keys: BoardKeys | undefined, set: JsonObject | undefined): JsonObject {
  const entries = Object.entries(keys ?? {});
  return Object.fromEntries(entries.map(([name, key]) => [name, own(set, name) ?? initialOf(key)]));
}

function format(value: Json, decimals: string | undefined): string {
  if (Array.isArray(value)) return value.map((part) => format(part, decimals)).join(", ");
  if (typeof value !== "number") return String(value);
  return decimals === undefined ? String(Number(value.toFixed(2))) : value.toFixed(Number(decimals));
}

/** A key that there is no value for stays as it is written, so that the slip can be seen. */
export function fillIn(text: string, values: JsonObject): string {
  return text.replaceAll(BINDING, (written, key: string, decimals: string | undefined) => {
    const value = own(values, key);
    return value === undefined ? written : format(value, decimals);
  });
}

/** Finds a page's bindings once, and gives what shows values in them. A value only ever becomes text or a number. */
export function bind(root: HTMLElement): (values: JsonObject) => void {
  const texts: [Text, string][] = [];
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    if (node.data.includes("{{") && !node.parentElement?.closest("style")) texts.push([node, node.data]);
  }
  const switched = [...root.querySelectorAll<HTMLElement>("[data-show], [data-hide]")];
  return (values) => {
    for (const [node, written] of texts) {
      const text = fillIn(written, values);
      if (node.data !== text) node.data = text;
    }
    for (const element of switched) {
      const { show, hide } = element.dataset;
      const isOn = (key: string): boolean => Boolean(own(values, key.trim()));
      element.toggleAttribute(
        "hidden",
        (show !== undefined && !isOn(show)) || (hide !== undefined && isOn(hide)),
      );
    }
    for (const [key, value] of Object.entries(values))
      if (typeof value === "number" || typeof value === "boolean")
        root.style.setProperty(`--${key}`, String(Number(value)));
  };
}
