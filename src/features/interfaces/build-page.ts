import { replaceAddresses } from "./markup.ts";
import { type InterfaceDocument, isSelfContained, pathOf } from "./read-document.ts";

/** The frame's sandbox and policy stop what these would do, but some can open a connection before that is asked. */
const DROPPED =
  "script, link, meta, base, iframe, frame, frameset, object, embed, template, noscript, audio, video, source";
const DROPPED_ATTRIBUTES = /^(on|(xlink:)?href$|(src|srcset|ping|action|formaction|background|autofocus)$)/i;
/** An address that loads nothing, and gets no complaint. */
const NOTHING = "data:,";

/** Turns a document into elements whose images and fonts are in memory. */
export class PageBuilder {
  private readonly urls = new Map<string, string>();

  constructor(private readonly content: InterfaceDocument) {}

  /** What it gives belongs to no window, and so has loaded and run nothing. */
  build(): HTMLElement {
    const { html, path } = this.content;
    const page = new DOMParser().parseFromString(`<!doctype html>${html}`, "text/html");
    for (const style of page.querySelectorAll("style")) style.textContent = this.css(style.textContent, path);
    for (const link of page.querySelectorAll('link[rel="stylesheet" i]')) {
      const textContent = this.sheet(link.getAttribute("href") ?? "", path, new Set());
      link.replaceWith(Object.assign(page.createElement("style"), { textContent }));
    }
    for (const element of page.querySelectorAll(DROPPED)) element.remove();
    for (const element of page.querySelectorAll("*")) this.mendAttributes(element);
    return page.documentElement;
  }

  dispose(): void {
    for (const url of this.urls.values()) URL.revokeObjectURL(url);
  }

  private mendAttributes(element: Element): void {
    const { path } = this.content;
    for (const { name, value } of [...element.attributes]) {
      if (name === "style") element.setAttribute(name, this.css(value, path));
      else if (name === "src" && element.localName === "img")
        element.setAttribute(name, this.urlOf(value.trim(), path));
      // Parts of an inline SVG refer to each other so.
      else if (DROPPED_ATTRIBUTES.test(name) && !(name.endsWith("href") && value.startsWith("#")))
        element.removeAttribute(name);
    }
  }

  private css(text: string, from: string, taken = new Set<string>()): string {
    const whole = replaceAddresses(text, ({ kind, name }) =>
      kind === "sheet" ? this.sheet(name, from, taken) : this.urlOf(name, from).replaceAll('"', "%22"),
    );
    // The pointer stays with the game, so the frame is told where it is by these attributes.
    return whole.replaceAll(/:(hover|active)(?![\w-])/g, "[data-$1]");
  }

  private sheet(address: string, from: string, taken: Set<string>): string {
    const path = pathIfAny(address.trim(), from);
    if (taken.has(path)) return "";
    return this.css(this.content.sheets.get(path) ?? "", path, taken.add(path));
  }

  private urlOf(address: string, from: string): string {
    if (isSelfContained(address)) return address;
    const path = pathIfAny(address, from);
    const bytes = this.content.media.get(path);
    if (!bytes) return NOTHING;
    // A browser tells every other format by its first bytes.
    const type = /\.svg$/i.test(path) ? "image/svg+xml" : "";
    const url = this.urls.get(path) ?? this.hold(bytes, type);
    this.urls.set(path, url);
    return url;
  }

  /** An SVG can hold script, which would have this page's origin if its blob were opened in a tab. */
  private hold(bytes: Uint8Array<ArrayBuffer>, type: string): string {
    if (!type) return URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    return `data:${type},${encodeURIComponent(new TextDecoder().decode(bytes))}`;
  }
}

/** The document's problems already say what is wrong with an address. */
function pathIfAny(address: string, from: string): string {
  try {
    return pathOf(address, from);
  } catch {
    return "";
  }
}
