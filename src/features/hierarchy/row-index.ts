import { type SceneNode, siblingIndex } from "../../scene/index.ts";

export interface Row {
  readonly node: SceneNode;
  readonly depth: number;
  /** Its place among the siblings that are listed, and their number. */
  readonly position: number;
  readonly siblings: number;
}

/** Siblings that stand on consecutive rows. */
interface Run {
  readonly firstRow: number;
  readonly siblings: readonly SceneNode[];
  readonly from: number;
  readonly depth: number;
}

interface Visit {
  readonly parent: SceneNode;
  readonly siblings: readonly SceneNode[];
  /** The places of the unfolded siblings that are still to come, last first. */
  readonly unfolded: number[];
  next: number;
}

/**
 * Finds a tree's rows by number without listing them. Only an unfolded node interrupts a run of siblings,
 * so the runs number about twice the unfolded nodes, however many rows they hold.
 */
export class RowIndex {
  readonly count: number = 0;
  private readonly runs: Run[] = [];
  private readonly runsByParent = new Map<SceneNode, Run[]>();

  /** `childrenOf` gives sorted siblings, which must include each unfolded child. */
  constructor(
    root: SceneNode,
    unfolded: Iterable<SceneNode>,
    childrenOf: (node: SceneNode) => readonly SceneNode[],
  ) {
    const byParent = new Map<SceneNode | undefined, SceneNode[]>();
    for (const node of unfolded)
      if (!byParent.get(node.parent)?.push(node)) byParent.set(node.parent, [node]);
    const visit = (parent: SceneNode): Visit => {
      const siblings = childrenOf(parent);
      const places = byParent.get(parent)?.map((node) => siblingIndex(siblings, node)) ?? [];
      return { parent, siblings, unfolded: places.sort((a, b) => b - a), next: 0 };
    };

    const stack = [visit(root)];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const { parent, siblings, next } = top;
      const place = top.unfolded.pop();
      top.next = place === undefined ? siblings.length : place + 1;
      if (top.next > next)
        this.addRun(parent, { firstRow: this.count, siblings, from: next, depth: stack.length - 1 });
      this.count += top.next - next;
      if (place === undefined) stack.pop();
      else stack.push(visit(siblings[place] as SceneNode));
    }
  }

  at(index: number): Row | undefined {
    if (index < 0 || index >= this.count) return undefined;
    const { firstRow, siblings, from, depth } = lastRunWhere(this.runs, (run) => run.firstRow <= index);
    const position = from + index - firstRow;
    return { node: siblings[position] as SceneNode, depth, position, siblings: siblings.length };
  }

  /** Undefined for a node that has no row. */
  indexOf(node: SceneNode | undefined): number | undefined {
    const runs = node?.parent && this.runsByParent.get(node.parent);
    if (!node || !runs) return undefined;
    const { siblings } = runs[0] as Run;
    const position = siblingIndex(siblings, node);
    if (siblings[position] !== node) return undefined;
    const { firstRow, from } = lastRunWhere(runs, (run) => run.from <= position);
    return firstRow + position - from;
  }

  private addRun(parent: SceneNode, run: Run): void {
    this.runs.push(run);
    if (!this.runsByParent.get(parent)?.push(run)) this.runsByParent.set(parent, [run]);
  }
}

/** A binary search. `test` must hold for the first run, and once it fails, fail for all that follow. */
function lastRunWhere(runs: readonly Run[], test: (run: Run) => boolean): Run {
  let low = 0;
  let high = runs.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (test(runs[middle] as Run)) low = middle;
    else high = middle - 1;
  }
  return runs[low] as Run;
}
