import { Box3, Matrix4, Vector3 } from "three";
import { compareText, type NodeRecord, outerId } from "../document/index.ts";
import { applyPartTransform, geometryBounds, type MeshPart, NO_PARTS } from "./mesh-part.ts";
import { columnsOf, composeLocal, orthonormalBasis } from "./pose.ts";

/** Per node: the upper three rows of its world matrix, by column, then the world box of its own geometry. */
export const NUMBERS_PER_NODE = 18;
export const BOUNDS_OFFSET = 12;

export const NO_CHILDREN: readonly SceneNode[] = [];

const world = new Matrix4();
const scratch = new Matrix4();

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
    readonly offset: number,
  ) {}

  get id(): string {
    return this.record.id;
  }

  /** What to call the node in the interface. */
  get label(): string {
    return this.record.name || this.id.slice(this.id.lastIndexOf("/") + 1);
  }

  /** True for a node that comes from an instance's source and has no record of its own in the document. */
  get isInner(): boolean {
    return outerId(this.id) !== this.id;
  }

  worldMatrix(target = new Matrix4()): Matrix4 {
    const { numbers, offset } = this;
    const elements = target.elements;
    for (let column = 0; column < 4; column++) {
      const from = offset + column * 3;
      elements[column * 4] = numbers[from] as number;
      elements[column * 4 + 1] = numbers[from + 1] as number;
      elements[column * 4 + 2] = numbers[from + 2] as number;
      elements[column * 4 + 3] = column === 3 ? 1 : 0;
    }
    return target;
  }

  worldPosition(target = new Vector3()): Vector3 {
    return target.fromArray(this.numbers, this.offset + 9);
  }

  /** The world box of this node's own parts, which is empty if it has none. */
  worldBounds(target = new Box3()): Box3 {
    target.min.fromArray(this.numbers, this.offset + BOUNDS_OFFSET);
    target.max.fromArray(this.numbers, this.offset + BOUNDS_OFFSET + 3);
    return target;
  }

  /** Recomputes all that follows from the record, the parts and the parent, which must be up to date. */
  derive(): void {
    composeLocal(this.record, world);
    if (this.parent?.parent) world.premultiply(this.parent.worldMatrix(scratch));
    const { numbers, offset } = this;
    const elements = world.elements;
    for (let column = 0; column < 4; column++) {
      const to = offset + column * 3;
      numbers[to] = elements[column * 4] as number;
      numbers[to + 1] = elements[column * 4 + 1] as number;
      numbers[to + 2] = elements[column * 4 + 2] as number;
    }
    this.hidden = this.record.hidden === true || this.parent?.hidden === true;

    const bounds = offset + BOUNDS_OFFSET;
    for (let axis = 0; axis < 3; axis++) {
      numbers[bounds + axis] = Infinity;
      numbers[bounds + 3 + axis] = -Infinity;
    }
    for (const part of this.parts) {
      growBounds(
        numbers,
        bounds,
        geometryBounds(part.geometry),
        applyPartTransform(scratch.copy(world), part),
      );
    }
  }
}

/** Adds a transformed box by its centre and extents, which is a third of the work of its eight corners. */
function growBounds(numbers: Float64Array, at: number, { min, max }: Box3, { elements }: Matrix4): void {
  if (max.x < min.x) return;
  for (let axis = 0; axis < 3; axis++) {
    const x = elements[axis] as number;
    const y = elements[4 + axis] as number;
    const z = elements[8 + axis] as number;
    const centre =
      (x * (min.x + max.x) + y * (min.y + max.y) + z * (min.z + max.z)) / 2 + (elements[12 + axis] as number);
    const reach =
      (Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z)) / 2;
    numbers[at + axis] = Math.min(numbers[at + axis] as number, centre - reach);
    numbers[at + 3 + axis] = Math.max(numbers[at + 3 + axis] as number, centre + reach);
  }
}

/** The node's own X, Y and Z in the world: of unit length, at right angles, and mirrored if the node is. */
export function worldAxes(node: SceneNode): [Vector3, Vector3, Vector3] {
  const matrix = node.worldMatrix();
  const axes = columnsOf(orthonormalBasis(columnsOf(matrix)));
  if (matrix.determinant() < 0) axes[2].negate();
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
