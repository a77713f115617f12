import { Box3, type Ray, Vector3 } from "three";
import { BOUNDS_OFFSET, type SceneNode } from "./scene-node.ts";

const LEAF_SIZE = 32;

/** A leaf holds nodes. Splitting it hands them to two halves, by which side their centres are on. */
class Region {
  readonly bounds = new Box3();
  nodes: SceneNode[] = [];
  halves: readonly [Region, Region] | undefined;
  axis = 0;
  divide = 0;
}

const box = new Box3();
const point = new Vector3();

/** Twice the centre, which orders nodes just as well. */
function centreOn(axis: number, { numbers, offset }: SceneNode): number {
  const at = offset + BOUNDS_OFFSET + axis;
  return (numbers[at] as number) + (numbers[at + 3] as number);
}

/**
 * Finds nodes by their world boxes.
 *
 * Building a balanced tree would add to the time that a scene takes to open, and keeping it balanced would
 * add to every edit. So this one starts as a single leaf, and a query splits only the leaves that it enters.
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
  get looseBounds(): Readonly<Box3> {
    return this.root.bounds;
  }

  /** Call this when a node's bounds or visibility changed. Only visible geometry is indexed. */
  update(node: SceneNode): void {
    node.worldBounds(box);
    if (node.hidden || box.isEmpty()) {
      this.remove(node);
      return;
    }
    if (this.leafBySlot[node.slot]?.bounds.containsBox(box)) return;
    this.remove(node);
    let region = this.root;
    while (region.halves) {
      region.bounds.union(box);
      region = region.halves[centreOn(region.axis, node) < region.divide ? 0 : 1];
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

  /** The nodes whose box passes `test`, which must also pass for any box that contains such a box. */
  search(test: (bounds: Box3) => boolean): SceneNode[] {
    if (this.editsSinceReset > 2 * this.count + 1024) this.reset();
    const found: SceneNode[] = [];
    const stack = [this.root];
    for (let region = stack.pop(); region; region = stack.pop()) {
      if (region.bounds.isEmpty() || !test(region.bounds)) continue;
      if (region.nodes.length > LEAF_SIZE) this.split(region);
      if (region.halves) stack.push(...region.halves);
      else for (const node of region.nodes) if (test(node.worldBounds(box))) found.push(node);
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
    // Filling the gap keeps both arrays dense, which engines store far more compactly.
    while (this.leafBySlot.length <= node.slot) {
      this.leafBySlot.push(undefined);
      this.indexBySlot.push(0);
    }
    leaf.bounds.union(node.worldBounds(box));
    this.leafBySlot[node.slot] = leaf;
    this.indexBySlot[node.slot] = leaf.nodes.push(node) - 1;
  }

  private split(leaf: Region): void {
    const centres = new Box3();
    for (const node of leaf.nodes) {
      centres.expandByPoint(point.set(centreOn(0, node), centreOn(1, node), centreOn(2, node)));
    }
    const { x, y, z } = centres.getSize(point);
    if (!(Math.max(x, y, z) > 1e-6)) return;
    const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    const divide = centres.getCenter(point).getComponent(axis);
    if (!(divide > centres.min.getComponent(axis) && Number.isFinite(divide))) return;

    const halves = [new Region(), new Region()] as const;
    for (const node of leaf.nodes) this.addToLeaf(halves[centreOn(axis, node) < divide ? 0 : 1], node);
    Object.assign(leaf, { nodes: [], halves, axis, divide });
  }

  private reset(): void {
    const stack = [this.root];
    this.root = new Region();
    this.editsSinceReset = 0;
    for (let region = stack.pop(); region; region = stack.pop()) {
      if (region.halves) stack.push(...region.halves);
      for (const node of region.nodes) this.addToLeaf(this.root, node);
    }
  }
}
