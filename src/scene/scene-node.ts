import { Box3, Matrix4, Vector3 } from "three";
import { compareText, type NodeRecord } from "../document/index.ts";
import { affineDeterminant, growByBox, multiplyAffine, partAffine, readAffine } from "./affine.ts";
import { geometryBounds, type MeshPart, NO_PARTS } from "./mesh-part.ts";
import { columnsOf, composeLocal, orthonormalBasis } from "./pose.ts";

/** Per node: the upper three rows of its world matrix, by column, then the world box of its own geometry. */
export const NUMBERS_PER_NODE = 18;
export const NODES_PER_PAGE = 1024;
export const BOUNDS_OFFSET = 12;

export const NO_CHILDREN: readonly SceneNode[] = [];

const IDENTITY = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
const local = new Matrix4();

/**
 * What is derived for one node. It is a handle to read, and only this folder writes it. The numbers live
 * in shared pages, because a Matrix4 and a Box3 for each node would double a large scene's memory.
 */
export class SceneNode {
  /** The scene's root for a top-level node. Undefined for the root, and for a node that was removed. */
  parent: SceneNode | undefined = undefined;
  /** Sorted by order key, then by id. */
  children: readonly SceneNode[] = NO_CHILDREN;
  parts: readonly MeshPart[] = NO_PARTS;
  /** True if this node or one above it is hidden. */
  hidden = false;
  /** Scratch space with which the tree marks the nodes of one update. */
  stamp = 0;

  constructor(
    /** For a node inside an instance, the source's node with its overrides applied. */
    public record: NodeRecord,
    /** A small number that no other living node has, for keeping data in arrays. */
    readonly slot: number,
    readonly numbers: Float64Array,
  ) {}

  /** Where its numbers start in their page. */
  get offset(): number {
    return (this.slot % NODES_PER_PAGE) * NUMBERS_PER_NODE;
  }

  get id(): string {
    return this.record.id;
  }

  /** What to call the node in the interface. */
  get label(): string {
    return this.record.name || this.id.slice(this.id.lastIndexOf("/") + 1);
  }

  /** True for a node that comes from an instance's source and has no record of its own in the document. */
  get isInner(): boolean {
    return this.record.id.includes("/");
  }

  /** True if the world matrix turns the node inside out. */
  get mirrored(): boolean {
    return affineDeterminant(this.numbers, this.offset) < 0;
  }

  worldMatrix(target = new Matrix4()): Matrix4 {
    return readAffine(this.numbers, this.offset, target);
  }

  /** The upper three rows, by column, of the matrix that places one of its parts. The next call overwrites them. */
  partAffine(part: MeshPart): Float64Array {
    return partAffine(this.numbers, this.offset, part);
  }

  worldCoordinate(axis: number): number {
    return this.numbers[this.offset + 9 + axis] as number;
  }

  worldPosition(target = new Vector3()): Vector3 {
    return target.set(this.worldCoordinate(0), this.worldCoordinate(1), this.worldCoordinate(2));
  }

  /** The world box of this node's own parts, which is empty if it has none. */
  worldBounds(target = new Box3()): Box3 {
    const { numbers } = this;
    const at = this.offset + BOUNDS_OFFSET;
    target.min.set(numbers[at] as number, numbers[at + 1] as number, numbers[at + 2] as number);
    target.max.set(numbers[at + 3] as number, numbers[at + 4] as number, numbers[at + 5] as number);
    return target;
  }

  /** Recomputes all that follows from the record, the parts and the parent, which must be up to date. */
  derive(): void {
    const { numbers, offset, parent, record, parts } = this;
    multiplyAffine(
      parent?.numbers ?? IDENTITY,
      parent?.offset ?? 0,
      composeLocal(record, local),
      numbers,
      offset,
    );
    this.hidden = record.hidden === true || parent?.hidden === true;

    const bounds = offset + BOUNDS_OFFSET;
    for (let axis = 0; axis < 3; axis++) {
      numbers[bounds + axis] = Infinity;
      numbers[bounds + 3 + axis] = -Infinity;
    }
    for (const part of parts)
      growByBox(numbers, bounds, part.bulk?.bounds ?? geometryBounds(part.geometry), this.partAffine(part));
  }
}

/** The node's own X, Y and Z in the world: of unit length, at right angles, and mirrored if the node is. */
export function worldAxes(node: SceneNode): [Vector3, Vector3, Vector3] {
  const matrix = node.worldMatrix();
  const axes = columnsOf(orthonormalBasis(columnsOf(matrix)));
  if (node.mirrored) axes[2].negate();
  return axes;
}

export function compareSiblings(a: SceneNode, b: SceneNode): number {
  return compareText(a.record.order ?? "", b.record.order ?? "") || compareText(a.record.id, b.record.id);
}

/** Where `node` stands, or would stand, among sorted siblings. */
export function siblingIndex(siblings: readonly SceneNode[], node: SceneNode): number {
  let low = 0;
  let high = siblings.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compareSiblings(siblings[middle] as SceneNode, node) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
