// A document is someone's markup inside the editor's page, or a game's. It gets a frame that may run no script and
// whose policy lets it fetch nothing. The frame never has the pointer or the focus, so both stay with the game, and
// no link or form in it can be followed.
import type { JsonObject } from "../../document/index.ts";
import { bind } from "./bindings.ts";
import { PageBuilder } from "./build-page.ts";
import type { InterfaceDocument } from "./read-document.ts";

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src blob: data:; font-src blob: data:; base-uri 'none'; form-action 'none'";
const EMPTY_PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
const BASE_STYLE = `html, body { height: 100%; margin: 0; overflow: hidden; }
html { color-scheme: light !important; color: #fff; font: 16px system-ui, sans-serif; }
[hidden] { display: none !important; }`;
/** A frame whose colour scheme is not its document's is painted opaque. */
const FRAME_STYLE =
  "position:absolute;inset:0;width:100%;height:100%;border:0;pointer-events:none;color-scheme:light";

export class DocumentFrame {
  readonly element = document.createElement("iframe");
  private content: InterfaceDocument | undefined;
  private values: JsonObject = {};
  private builder: PageBuilder | undefined;
  private showBound: ((values: JsonObject) => void) | undefined;

  constructor() {
    const { element } = this;
    // The same origin lets this page reach in. With no script, nothing in there can reach out.
    element.setAttribute("sandbox", "allow-same-origin");
    Object.assign(element, { srcdoc: EMPTY_PAGE, tabIndex: -1 });
    element.style.cssText = FRAME_STYLE;
    // It loads afresh each time that it is moved, as when its panel is docked.
    element.addEventListener("load", () => this.fill());
  }

  show(content: InterfaceDocument): void {
    if (content === this.content) return;
    this.content = content;
    this.element.title = content.path;
    this.fill();
  }

  showValues(values: JsonObject): void {
    this.values = values;
    this.showBound?.(values);
  }

  /** The button at a point of the outer page. */
  buttonAt({ clientX, clientY }: MouseEvent): HTMLElement | undefined {
    const { left, top } = this.element.getBoundingClientRect();
    const under = this.element.contentDocument?.elementFromPoint(clientX - left, clientY - top);
    return under?.closest<HTMLElement>("[data-signal]") ?? undefined;
  }

  dispose(): void {
    this.element.remove();
    this.builder?.dispose();
  }

  private fill(): void {
    const page = this.element.contentDocument;
    // Until it has loaded, it holds a blank page that has no policy.
    if (!this.content || page?.URL !== "about:srcdoc" || page.readyState !== "complete") return;
    this.builder?.dispose();
    this.builder = new PageBuilder(this.content);
    const [root, built] = [page.documentElement, this.builder.build()];
    for (const name of root.getAttributeNames()) root.removeAttribute(name);
    for (const attribute of built.attributes) root.setAttributeNode(attribute.cloneNode() as Attr);
    // The policy outlasts the element that stated it.
    root.replaceChildren(...built.childNodes);
    root
      .querySelector("head")
      ?.prepend(Object.assign(page.createElement("style"), { textContent: BASE_STYLE }));
    this.showBound = bind(root);
    this.showBound(this.values);
  }
}
