import { Box3, type Material, type Object3D, Vector3 } from "three";
import type { MaterialSlot } from "./materials.ts";
import type { MergeablePlacement } from "./merged-buffers.ts";
import { MergedChunk, type MergedStyle } from "./merged-chunk.ts";

/** A chunk, or a plane with a cell on each side. */
type Cell = MergedChunk | { readonly axis: number; readonly divide: number; low: Cell; high: Cell };

/** Large enough that a draw call's overhead vanishes, and small enough to be rebuilt within a frame. */
export const MOST_VERTICES_PER_CHUNK = 65_536;
/** Well below half, so that a chunk that was just split is not joined again by the next edit. */
export const FEWEST_VERTICES_PER_CHUNK = MOST_VERTICES_PER_CHUNK / 4;

const box = new Box3();
const point = new Vector3();

/** Not the node's origin, which editing may leave far from its faces. */
function centreOf({ node }: MergeablePlacement, target: Vector3): Vector3 {
  return node.worldBounds(box).getCenter(target);
}

function chunkAt(root: Cell, placement: MergeablePlacement): MergedChunk {
  centreOf(placement, point);
  let cell = root;
  while (!(cell instanceof MergedChunk))
    cell = point.getComponent(cell.axis) < cell.divide ? cell.low : cell.high;
  return cell;
}

function chunksOf(cell: Cell, found: MergedChunk[] = []): MergedChunk[] {
  if (!(cell instanceof MergedChunk)) return chunksOf(cell.high, chunksOf(cell.low, found));
  found.push(cell);
  return found;
}

/**
 * The merged parts of one material. A cell is halved when it gets too full and joins its neighbour when it is
 * nearly empty, so the number of draw calls follows the size of the level and not the history of its edits.
 */
export class MergedBatch implements MergedStyle {
  private root: Cell = new MergedChunk(this);
  private readonly homes = new Map<MergeablePlacement, MergedChunk>();
  private touched = false;

  constructor(
    private readonly slot: MaterialSlot,
    readonly stage: Object3D,
    readonly maskStage: Object3D,
  ) {}

  get material(): Material {
    return this.slot.value;
  }

  has(placement: MergeablePlacement): boolean {
    return this.homes.has(placement);
  }

  add(placement: MergeablePlacement): void {
    this.put(placement, chunkAt(this.root, placement));
  }

  remove(placement: MergeablePlacement): void {
    this.homes.get(placement)?.remove(placement);
    if (this.homes.delete(placement)) this.touched = true;
  }

  move(placement: MergeablePlacement): void {
    const home = this.homes.get(placement);
    if (!home) return;
    const chunk = chunkAt(this.root, placement);
    this.touched = true;
    if (chunk === home) home.rewrite(placement);
    else {
      home.remove(placement);
      this.put(placement, chunk);
    }
  }

  followHighlight(placement: MergeablePlacement): void {
    this.homes.get(placement)?.followHighlight(placement);
    this.touched = true;
  }

  growAroundHighlights(bounds: Box3): void {
    for (const chunk of chunksOf(this.root)) bounds.union(chunk.maskBounds);
  }

  restyle(): void {
    for (const chunk of chunksOf(this.root)) chunk.restyle();
  }

  commit(): void {
    if (!this.touched) return;
    this.root = this.balance(this.root);
    for (const chunk of chunksOf(this.root)) chunk.commit();
    this.touched = false;
  }

  dispose(): void {
    for (const chunk of chunksOf(this.root)) chunk.release();
  }

  private put(placement: MergeablePlacement, chunk: MergedChunk): void {
    chunk.add(placement);
    this.homes.set(placement, chunk);
    this.touched = true;
  }

  /** Gives the cell that takes this one's place. */
  private balance(cell: Cell): Cell {
    if (cell instanceof MergedChunk) {
      if (cell.vertices <= MOST_VERTICES_PER_CHUNK) return cell;
      cell.release();
      return this.cellOf([...cell.placements]);
    }
    cell.low = this.balance(cell.low);
    cell.high = this.balance(cell.high);
    const sparse = [cell.low, cell.high].find(
      (half) => half instanceof MergedChunk && half.vertices < FEWEST_VERTICES_PER_CHUNK,
    );
    if (!(sparse instanceof MergedChunk)) return cell;
    const other = sparse === cell.low ? cell.high : cell.low;
    sparse.release();
    for (const placement of sparse.placements) this.put(placement, chunkAt(other, placement));
    return this.balance(other);
  }

  private cellOf(placements: readonly MergeablePlacement[]): Cell {
    const vertices = placements.reduce((sum, placement) => sum + placement.vertices, 0);
    if (vertices > MOST_VERTICES_PER_CHUNK) {
      const { axis, divide, low, high } = halve(placements, vertices);
      return { axis, divide, low: this.cellOf(low), high: this.cellOf(high) };
    }
    const chunk = new MergedChunk(this);
    for (const placement of placements) this.put(placement, chunk);
    return chunk;
  }
}

/** Divides the widest axis where half of the vertices lie on each side. */
function halve(
  placements: readonly MergeablePlacement[],
  vertices: number,
): { axis: number; divide: number; low: MergeablePlacement[]; high: MergeablePlacement[] } {
  const spread = new Box3();
  for (const placement of placements) spread.expandByPoint(centreOf(placement, point));
  const sides = spread.getSize(point).toArray();
  const axis = Math.max(sides.indexOf(Math.max(...sides)), 0);
  const sorted = placements
    .map((placement) => ({ placement, at: centreOf(placement, point).getComponent(axis) }))
    .sort((a, b) => a.at - b.at);
  let middle = 0;
  for (let below = 0; below < vertices / 2; middle++) below += sorted[middle]?.placement.vertices ?? vertices;
  const ordered = sorted.map(({ placement }) => placement);
  const divide = ((sorted[middle - 1]?.at ?? 0) + (sorted[middle]?.at ?? 0)) / 2;
  return { axis, divide, low: ordered.slice(0, middle), high: ordered.slice(middle) };
}
