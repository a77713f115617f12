import type { SceneTab } from "../../editor/index.ts";
import { Cell, Signal } from "../../plugin/index.ts";
import { ancestorsOf, type SceneChange, type SceneNode } from "../../scene/index.ts";
import { rowHeight } from "../../ui/index.ts";
import { NodeSearch } from "./node-search.ts";
import { RowIndex } from "./row-index.ts";

/** Of a larger selection, only the nodes that were chosen last are revealed. */
const MOST_REVEALED = 16;

const outlines = new WeakMap<SceneTab, Outline>();

export function outlineOf(tab: SceneTab): Outline {
  const outline = outlines.get(tab) ?? new Outline(tab);
  outlines.set(tab, outline);
  return outline;
}

/** What the Hierarchy shows of one scene: its folds, its search, its scroll position and its cursor. */
export class Outline {
  /** Fires when anything that a row shows may have changed. */
  readonly changed = new Signal();
  readonly renaming = new Cell<SceneNode | undefined>(undefined);
  query = "";
  scrollTop = 0;
  /** The row that the keys move from, and the one that Shift extends from. */
  cursor: SceneNode | undefined;
  anchor: SceneNode | undefined;
  private height = 0;
  /** By id, so that a node comes back unfolded when its deletion is undone. */
  private readonly unfolded = new Set<string>();
  /** A search starts with everything unfolded, and leaves the usual folds alone. */
  private readonly foldedInSearch = new Set<SceneNode>();
  private found: NodeSearch | undefined;
  private index: RowIndex | undefined;
  private selecting = false;

  constructor(readonly tab: SceneTab) {
    tab.scene.changed.subscribe((change) => this.followScene(change));
    tab.selection.changed.subscribe(() => this.followSelection());
  }

  get search(): NodeSearch | undefined {
    if (this.query.trim() !== "") this.found ??= new NodeSearch(this.tab.scene, this.query);
    return this.found;
  }

  get rows(): RowIndex {
    this.index ??= new RowIndex(this.tab.scene.root, this.unfoldedNodes(), (node) => this.childrenOf(node));
    return this.index;
  }

  /** How many rows fit in the panel. */
  get pageSize(): number {
    return Math.max(Math.floor(this.height / rowHeight()), 1);
  }

  childrenOf(node: SceneNode): readonly SceneNode[] {
    const { search } = this;
    return search ? (search.branches.get(node) ?? []) : node.children;
  }

  isUnfolded(node: SceneNode): boolean {
    if (this.childrenOf(node).length === 0) return false;
    return this.search ? !this.foldedInSearch.has(node) : this.unfolded.has(node.id);
  }

  setUnfolded(node: SceneNode, unfolded: boolean): void {
    this.fold(node, unfolded);
    this.changed.emit();
  }

  setQuery(query: string): void {
    this.query = query;
    this.found = undefined;
    this.index = undefined;
    this.foldedInSearch.clear();
    this.scrollTop = 0;
    if (!this.search) this.revealSelection();
    this.changed.emit();
  }

  setView(scrollTop: number, height = this.height): void {
    if (scrollTop === this.scrollTop && height === this.height) return;
    this.scrollTop = scrollTop;
    this.height = height;
    this.changed.emit();
  }

  /** Unfolds what hides a node, scrolls to it and puts the cursor on it. */
  reveal(node: SceneNode): void {
    for (const ancestor of ancestorsOf(node)) this.fold(ancestor, true);
    this.cursor = node;
    this.scrollTo(node);
    this.changed.emit();
  }

  /** Selects from within the tree, where the rows must stay put under the pointer. */
  select(nodes: readonly SceneNode[]): void {
    this.selecting = true;
    try {
      this.tab.selection.set(nodes);
    } finally {
      this.selecting = false;
    }
  }

  private unfoldedNodes(): SceneNode[] {
    const { search } = this;
    if (search) return [...search.branches.keys()].filter((node) => !this.foldedInSearch.has(node));
    return [...this.unfolded].flatMap((id) => this.tab.scene.node(id) ?? []);
  }

  private fold(node: SceneNode, unfolded: boolean): void {
    if (this.isUnfolded(node) === unfolded) return;
    this.index = undefined;
    if (this.search) this.foldedInSearch[unfolded ? "delete" : "add"](node);
    else this.unfolded[unfolded ? "add" : "delete"](node.id);
  }

  private scrollTo(node: SceneNode): void {
    const index = this.rows.indexOf(node);
    if (index === undefined || this.height === 0) return;
    const top = index * rowHeight();
    const nearest = Math.min(Math.max(this.scrollTop, top + rowHeight() - this.height), top);
    // After a long jump the row is easier to find in the middle than at an edge.
    const far = Math.abs(nearest - this.scrollTop) > this.height;
    this.scrollTop = far ? Math.max(index - Math.floor(this.pageSize / 2), 0) * rowHeight() : nearest;
  }

  private revealSelection(): void {
    const { selection } = this.tab;
    for (const node of selection.nodes.slice(-MOST_REVEALED)) {
      const ancestors = ancestorsOf(node);
      // Select All would otherwise unfold whichever group came last.
      if (ancestors.some((ancestor) => selection.has(ancestor))) continue;
      for (const ancestor of ancestors) this.fold(ancestor, true);
    }
    if (!selection.active) return;
    this.cursor = this.anchor = selection.active;
    this.scrollTo(selection.active);
  }

  private followSelection(): void {
    if (!this.selecting) this.revealSelection();
    this.changed.emit();
  }

  private followScene({ regrouped, edited }: SceneChange): void {
    const { found } = this;
    const matchesChanged = found && edited.some((node) => found.accepts(node) !== found.matched(node));
    if (regrouped.size > 0 || matchesChanged) {
      this.found = undefined;
      this.index = undefined;
    }
    if (this.renaming.value && !this.renaming.value.parent) this.renaming.set(undefined);
    this.changed.emit();
  }
}
