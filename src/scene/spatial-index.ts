import { Box3, type Ray, Vector3 } from "three";
import { BOUNDS_OFFSET, type SceneNode } from "./scene-node.ts";

const LEAF_SIZE = 48;
const LARGE_LEAF = 1024;
/** A region is cut into two to the power of this many cells. Each level costs a pass over its nodes. */
const HALVINGS = 5;

const NO_LIMITS = Float64Array.from({ length: 12 }, (_, index) => (index % 6 < 3 ? Infinity : -Infinity));

/** A leaf holds nodes. Splitting it deals them into a grid of regions, by where their centres are. */
class Region {
  /** The least and then the greatest corner: first of the nodes' boxes, and then of their centres. */
  readonly limits = NO_LIMITS.slice();
  nodes: SceneNode[] = [];
  grid: Grid | undefined;

  bounds(target: Box3): Box3 {
    const { limits } = this;
    target.min.set(limits[0] as number, limits[1] as number, limits[2] as number);
    target.max.set(limits[3] as number, limits[4] as number, limits[5] as number);
    return target;
  }

  contains({ numbers, offset }: SceneNode): boolean {
    for (let axis = 0; axis < 3; axis++) {
      const at = offset + BOUNDS_OFFSET + axis;
      if ((numbers[at] as number) < (this.limits[axis] as number)) return false;
      if ((numbers[at + 3] as number) > (this.limits[axis + 3] as number)) return false;
    }
    return true;
  }

  grow({ numbers, offset }: SceneNode): void {
    const { limits } = this;
    for (let axis = 0; axis < 3; axis++) {
      const low = numbers[offset + BOUNDS_OFFSET + axis] as number;
      const high = numbers[offset + BOUNDS_OFFSET + axis + 3] as number;
      const centre = (low + high) / 2;
      if (low < (limits[axis] as number)) limits[axis] = low;
      if (high > (limits[axis + 3] as number)) limits[axis + 3] = high;
      if (centre < (limits[axis + 6] as number)) limits[axis + 6] = centre;
      if (centre > (limits[axis + 9] as number)) limits[axis + 9] = centre;
    }
  }
}

/** Cells that are as near to cubes as the spread of the centres allows. */
class Grid {
  readonly cells = new Array<Region | undefined>(2 ** HALVINGS).fill(undefined);
  private readonly counts = [1, 1, 1];
  private readonly cellsPerMetre: readonly number[];

  constructor(
    private readonly origin: readonly number[],
    spread: readonly number[],
  ) {
    for (let halving = 0; halving < HALVINGS; halving++) {
      const sides = spread.map((length, axis) => length / (this.counts[axis] as number));
      const longest = sides.indexOf(Math.max(...sides));
      this.counts[longest] = (this.counts[longest] as number) * 2;
    }
    this.cellsPerMetre = spread.map((length, axis) =>
      length > 0 ? (this.counts[axis] as number) / length : 0,
    );
  }

  /** A node outside the grid goes to the nearest cell. */
  cellOf({ numbers, offset }: SceneNode): Region {
    let index = 0;
    for (let axis = 0; axis < 3; axis++) {
      const at = offset + BOUNDS_OFFSET + axis;
      const count = this.counts[axis] as number;
      const centre = ((numbers[at] as number) + (numbers[at + 3] as number)) / 2;
      const step = (centre - (this.origin[axis] as number)) * (this.cellsPerMetre[axis] as number);
      index = index * count + (step >= count ? count - 1 : step > 0 ? step | 0 : 0);
    }
    const cell = this.cells[index] ?? new Region();
    this.cells[index] = cell;
    return cell;
  }
}

const box = new Box3();
const point = new Vector3();

function hasBounds({ numbers, offset }: SceneNode): boolean {
  return (numbers[offset + BOUNDS_OFFSET] as number) <= (numbers[offset + BOUNDS_OFFSET + 3] as number);
}

/**
 * Finds nodes by their world boxes.
 *
 * Building a balanced tree would add to the time that a scene takes to open, and keeping it balanced would
 * add to every edit. So this one starts coarse, and a query splits only the leaves that it enters.
 * Bounds grow with edits and never shrink, which is safe but slowly gets loose. Once there have been more
 * edits than nodes, the next query starts again from one leaf: a constant cost per edit.
 */
export class SpatialIndex {
  private root = new Region();
  private readonly leafBySlot: (Region | undefined)[] = [];
  private readonly indexBySlot: number[] = [];
  private count = 0;
  private editsSinceReset = 0;

  /** Contains every indexed node. After edits it may be larger than it needs to be. */
  get looseBounds(): Box3 {
    return this.root.bounds(new Box3());
  }

  /** Call this when a node's bounds or visibility changed. Only visible geometry is indexed. */
  update(node: SceneNode): void {
    const indexed = !node.hidden && hasBounds(node);
    if (indexed && this.leafBySlot[node.slot]?.contains(node)) return;
    this.remove(node);
    if (!indexed) return;
    let region = this.root;
    while (region.grid) {
      region.grow(node);
      region = region.grid.cellOf(node);
    }
    // Filling the gap keeps both arrays dense, which engines store far more compactly.
    while (this.leafBySlot.length <= node.slot) {
      this.leafBySlot.push(undefined);
      this.indexBySlot.push(0);
    }
    this.addToLeaf(region, node);
    this.count++;
    if (region !== this.root) this.editsSinceReset++;
  }

  remove(node: SceneNode): void {
    const leaf = this.leafBySlot[node.slot];
    if (!leaf) return;
    const index = this.indexBySlot[node.slot] as number;
    const last = leaf.nodes.pop() as SceneNode;
    if (last !== node) {
      leaf.nodes[index] = last;
      this.indexBySlot[last.slot] = index;
    }
    this.leafBySlot[node.slot] = undefined;
    this.count--;
    this.editsSinceReset++;
  }

  /** Splits the large leaves now. Left to the queries, they would make the first clicks in a big scene stutter. */
  splitLargeLeaves(): void {
    const stack = [this.root];
    for (let region = stack.pop(); region; region = stack.pop()) {
      if (region.nodes.length > LARGE_LEAF) this.split(region);
      // A copy has none of the spare room that pushing leaves.
      else region.nodes = region.nodes.slice();
      for (const cell of region.grid?.cells ?? []) if (cell) stack.push(cell);
    }
  }

  /** The nodes whose box passes `test`, which must also pass for any box that contains such a box. */
  search(test: (bounds: Box3) => boolean): SceneNode[] {
    if (this.editsSinceReset > 2 * this.count + 1024) this.reset();
    const found: SceneNode[] = [];
    const stack = [this.root];
    for (let region = stack.pop(); region; region = stack.pop()) {
      if (region.bounds(box).isEmpty() || !test(box)) continue;
      if (region.nodes.length > LEAF_SIZE) this.split(region);
      for (const cell of region.grid?.cells ?? []) if (cell) stack.push(cell);
      for (const node of region.nodes) if (test(node.worldBounds(box))) found.push(node);
    }
    return found;
  }

  /** The nodes whose box the ray meets, with the distance at which it enters, nearest first. */
  alongRay(ray: Ray): { node: SceneNode; distance: number }[] {
    const entry = (node: SceneNode): number => {
      if (node.worldBounds(box).containsPoint(ray.origin)) return 0;
      return ray.intersectBox(box, point)?.distanceTo(ray.origin) ?? 0;
    };
    return this.search((bounds) => ray.intersectsBox(bounds))
      .map((node) => ({ node, distance: entry(node) }))
      .sort((a, b) => a.distance - b.distance);
  }

  private addToLeaf(leaf: Region, node: SceneNode): void {
    leaf.grow(node);
    this.leafBySlot[node.slot] = leaf;
    this.indexBySlot[node.slot] = leaf.nodes.push(node) - 1;
  }

  /** A stack of nodes in one spot stays a leaf. */
  private split(leaf: Region): void {
    const origin = [...leaf.limits.slice(6, 9)];
    const spread = origin.map((least, axis) => (leaf.limits[axis + 9] as number) - least);
    if (!spread.every(Number.isFinite) || Math.max(...spread) < 1e-6) return;
    const grid = new Grid(origin, spread);
    for (const node of leaf.nodes) this.addToLeaf(grid.cellOf(node), node);
    leaf.nodes = [];
    leaf.grid = grid;
  }

  private reset(): void {
    const stack = [this.root];
    this.root = new Region();
    this.editsSinceReset = 0;
    for (let region = stack.pop(); region; region = stack.pop()) {
      for (const cell of region.grid?.cells ?? []) if (cell) stack.push(cell);
      for (const node of region.nodes) this.addToLeaf(this.root, node);
    }
  }
}
