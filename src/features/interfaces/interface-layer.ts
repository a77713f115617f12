import { isObject, type JsonObject, type ResourceRecord, readValues } from "../../document/index.ts";
import type { Dispose } from "../../plugin/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import { BOARD_TOPIC, boardId, keysOf } from "../blackboards/schema.ts";
import type { GameLayer, LayerHost } from "../play/draw.ts";
import { valuesOf } from "./bindings.ts";
import { type FoundButton, workButtons } from "./button-pointer.ts";
import { DocumentFrame } from "./document-frame.ts";
import type { InterfaceDocument } from "./read-document.ts";
import { INTERFACE_DOCUMENT, Interface } from "./schema.ts";

interface Shown {
  readonly frame: DocumentFrame;
  order: number;
  /** What its values were last made from. */
  record?: ResourceRecord | undefined;
  set?: JsonObject | undefined;
}

/** The documents of a running scene, over the game's picture. */
export class InterfaceLayer implements GameLayer {
  private readonly holder = document.createElement("div");
  private readonly shown = new Map<SceneNode, Shown>();
  private readonly setByBoard = new Map<string, JsonObject>();
  private readonly stopButtons: Dispose;

  constructor(private readonly host: LayerHost) {
    this.holder.style.cssText = "position:absolute;left:0;top:0;pointer-events:none;isolation:isolate";
    this.stopButtons = workButtons(host.canvas, (event) => this.buttonAt(event));
  }

  hear(topic: string, data: JsonObject): void {
    if (topic === BOARD_TOPIC && isObject(data.values)) this.setByBoard.set(String(data.board), data.values);
  }

  update(scene: Scene): void {
    const nodes = scene.withComponent(Interface.name);
    for (const node of this.shown.keys()) if (!nodes.has(node)) this.drop(node);
    for (const node of nodes) {
      const { document, order } = readValues(Interface, node.record.components?.[Interface.name]);
      const state = document && scene.assets.stateOf(INTERFACE_DOCUMENT, document);
      if (state?.status === "ready") this.show(scene, node, state.content, order);
      else this.drop(node);
    }
    if (this.shown.size > 0) this.cover(this.host.canvas);
  }

  dispose(): void {
    this.stopButtons();
    for (const node of this.shown.keys()) this.drop(node);
  }

  private drop(node: SceneNode): void {
    this.shown.get(node)?.frame.dispose();
    if (this.shown.delete(node) && this.shown.size === 0) this.holder.remove();
  }

  private show(scene: Scene, node: SceneNode, content: InterfaceDocument, order: number): void {
    const shown = this.shown.get(node) ?? { frame: new DocumentFrame(), order };
    const { frame } = shown;
    if (!this.shown.has(node)) this.holder.append(frame.element);
    this.shown.set(node, Object.assign(shown, { order }));
    // A hidden one stays loaded, so that a pause menu is there in the frame that asks for it.
    Object.assign(frame.element.style, { zIndex: order, display: node.hidden ? "none" : "block" });
    frame.show(content);
    const file = content.board && { path: content.board.path };
    // The scene's own copy has the edits that are not saved yet.
    const record = file && (scene.resources.get(file) ?? content.board?.record);
    const set = file && record && this.setByBoard.get(boardId(file, record));
    if (record === shown.record && set === shown.set) return;
    Object.assign(shown, { record, set });
    frame.showValues(valuesOf(keysOf(record), set));
  }

  /** By measuring, since the canvas may be anywhere in a page that is not ours. */
  private cover(canvas: HTMLElement): void {
    const { holder } = this;
    if (holder.parentNode !== canvas.parentNode) {
      canvas.after(holder);
      holder.style.zIndex = getComputedStyle(canvas).zIndex;
    }
    const [wanted, now] = [canvas.getBoundingClientRect(), holder.getBoundingClientRect()];
    for (const key of ["left", "top", "width", "height"] as const) {
      const gap = wanted[key] - now[key];
      if (Math.abs(gap) > 0.5) holder.style[key] = `${(Number.parseFloat(holder.style[key]) || 0) + gap}px`;
    }
  }

  private buttonAt(event: MouseEvent): FoundButton | undefined {
    const frontFirst = [...this.shown].sort(([, a], [, b]) => a.order - b.order).reverse();
    for (const [node, { frame }] of frontFirst) {
      const button = !node.hidden && frame.buttonAt(event);
      if (button) return { button, press: (press) => this.host.signal({ ...press, node: node.id }) };
    }
    return undefined;
  }
}
