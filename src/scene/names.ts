import type { SceneNode } from "./scene-node.ts";

/** Names a set of nodes in an undo label: "Crate" or "3 nodes". */
export function describeNodes(nodes: readonly SceneNode[]): string {
  const [only] = nodes;
  return only && nodes.length === 1 ? only.label : `${nodes.length} nodes`;
}

/** Hands out names that no child of one parent has yet: "Crate", then "Crate 2"; "Wall 09", then "Wall 10". */
export class SiblingNames {
  private readonly taken: Set<string>;
  private readonly lastNumber = new Map<string, number>();

  constructor(parent: SceneNode) {
    this.taken = new Set(parent.children.map((child) => child.label));
  }

  claim(wanted: string): string {
    let name = wanted;
    if (this.taken.has(name)) {
      const digits = /\d{1,9}$/.exec(wanted)?.[0] ?? "";
      const stem = digits === "" ? `${wanted} ` : wanted.slice(0, -digits.length);
      let number = Math.max(Number(digits || 1), this.lastNumber.get(stem) ?? 0);
      do name = stem + String(++number).padStart(digits.length, "0");
      while (this.taken.has(name));
      this.lastNumber.set(stem, number);
    }
    this.taken.add(name);
    return name;
  }
}
