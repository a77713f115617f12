import { defineTable, type JsonObject, jsonEqual, type Transaction } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell, type Dispose, Signal } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { type Solid, solidComponentOf } from "../meshes/schema.ts";
import { convertElements, validElements } from "./element-selection.ts";
import type { ElementKind, Elements } from "./elements.ts";

type ElementRecord = Elements & { readonly id: "elements"; readonly node: string };

/** Kept in the document as the selection of nodes is, so that undo brings back what an operation was done to. */
const elementTable = defineTable<ElementRecord>("elements", { transient: true });

/** The mesh that is being edited, and what is selected in it. */
export interface MeshTarget {
  readonly node: SceneNode;
  readonly solid: Solid;
  readonly elements: Elements;
}

const PLURALS = { vertex: "vertices", edge: "edges", face: "faces" } as const;

export function describeElements({ kind, items }: Elements): string {
  return `${items.length} ${items.length === 1 ? kind : PLURALS[kind]}`;
}

export function putElements(transaction: Transaction, node: SceneNode, { kind, items }: Elements): void {
  transaction.put(elementTable, { id: "elements", node: node.id, kind, items });
}

/** Which kind of element a click chooses, and what follows from that and the selection. */
class ElementEditing {
  readonly kind = new Cell<ElementKind | "object">("object");
  /** Fires when `target` may have changed. */
  readonly changed = new Signal();
  /** Where Tab leads from object. */
  lastKind: ElementKind = "face";
  /** While an operation is previewed, the target as it was before. */
  previewed: MeshTarget | undefined;
  private known: { readonly target: MeshTarget | undefined } | undefined;
  private lastResting: MeshTarget | undefined;
  private lastSolid: { readonly stored: JsonObject; readonly solid: Solid | undefined } | undefined;
  private stopFollowing: Dispose;

  constructor(private readonly editor: Editor) {
    this.stopFollowing = this.follow();
    editor.tabs.active.subscribe(() => {
      this.stopFollowing();
      this.stopFollowing = this.follow();
    });
    for (const signal of [editor.sceneChanged, editor.selectionChanged, editor.scopesChanged])
      signal.subscribe(() => this.outdate());
    this.kind.subscribe((kind) => {
      if (kind !== "object") this.lastKind = kind;
      this.announce();
    });
  }

  get isOn(): boolean {
    return this.kind.value !== "object";
  }

  /** The same object until something in it changes. */
  get target(): MeshTarget | undefined {
    this.known ??= { target: this.findTarget() };
    return this.known.target;
  }

  /** The target as it was before the drag or preview in progress, so that buttons hold still meanwhile. */
  get resting(): MeshTarget | undefined {
    if (!this.editor.tab.document.openTransaction) this.lastResting = this.target;
    return this.previewed ?? this.lastResting;
  }

  /** Undefined unless the node has polygons and may be edited. */
  solidOf(node: SceneNode): Solid | undefined {
    const { scene, scopes } = this.editor.tab;
    const component = solidComponentOf(scene.registry, node.record);
    if (!component || node.hidden || scene.isLocked(node) || !scopes.allows(node)) return undefined;
    const { stored, source } = component;
    if (this.lastSolid?.stored !== stored) this.lastSolid = { stored, solid: source.solid(stored) };
    return this.lastSolid.solid;
  }

  /** Selects a node and some of its elements, as an undo step of its own. */
  select(node: SceneNode, elements: Elements): void {
    const { document, selection } = this.editor.tab;
    document.openTransaction?.cancel();
    this.kind.set(elements.kind);
    const { target } = this;
    if (target?.node === node && selection.nodes.length === 1 && jsonEqual(target.elements, elements)) return;
    const label =
      elements.items.length > 0
        ? `Select ${describeElements(elements)}`
        : target?.node === node
          ? "Deselect"
          : `Select ${node.label}`;
    document.transact(label, (transaction) => {
      selection.setWithin(transaction, [node]);
      putElements(transaction, node, elements);
    });
  }

  /** After an operation, which may have made elements of another kind. */
  showWhatWasMade(): void {
    const made = this.editor.tab.document.get(elementTable, "elements");
    if (made && this.isOn) this.kind.set(made.kind);
  }

  /** The stored selection keeps its own kind, so going from faces to vertices and back loses nothing. */
  private findTarget(): MeshTarget | undefined {
    const kind = this.kind.value;
    const { selection, document } = this.editor.tab;
    const node = selection.active;
    const solid = kind !== "object" && node && this.solidOf(node);
    if (!solid) return undefined;
    const stored = document.get(elementTable, "elements");
    const chosen = stored?.node === node.id ? validElements(solid.mesh, stored) : { kind, items: [] };
    const { items } = convertElements(solid.mesh, chosen, kind);
    return { node, solid, elements: { kind, items } };
  }

  private follow(): Dispose {
    return this.editor.tab.document.changed.subscribe(
      (changes) => changes.touches(elementTable) && this.announce(),
    );
  }

  private outdate(): void {
    this.known = undefined;
    if (this.isOn) this.changed.emit();
  }

  private announce(): void {
    this.known = undefined;
    this.changed.emit();
    this.editor.commandStateChanged.emit();
    this.editor.viewport.requestFrame();
  }
}

export const elementEditing = defineService((editor) => new ElementEditing(editor));

export function whyNoTarget(editor: Editor): string | undefined {
  const { isOn, target, previewed } = editor.service(elementEditing);
  if (!isOn) return "Choose vertices, edges or faces first, in Blockout mode";
  return (previewed ?? target) ? undefined : "Click a shape to edit";
}
