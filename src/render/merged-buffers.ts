import { BufferAttribute, BufferGeometry, DynamicDrawUsage } from "three";
import { CREASE_ATTRIBUTE } from "../scene/index.ts";
import { bakeNormals, bakePositions, copyCreases, copyUvs, vertexCount } from "./baked-vertices.ts";
import { Placement } from "./chunk.ts";
import { isMirrored } from "./instance-mesh.ts";
import type { MaterialSlot } from "./materials.ts";
import { RangeAllocator } from "./range-allocator.ts";

/** A part that may be merged. While it is, `start` says where, and while it is not, it is in a `Chunk`. */
export class MergeablePlacement extends Placement {
  start: number | undefined = undefined;
  /** How its triangles were wound when they were written. */
  mirrored = false;
  readonly vertices = vertexCount(this.part.geometry);

  constructor(
    node: Placement["node"],
    part: Placement["part"],
    next: Placement | undefined,
    readonly slot: MaterialSlot,
  ) {
    super(node, part, next);
  }
}

/** Three clears the ranges only when it uploads, which it never does for a mesh that is out of view. */
const MOST_WAITING_RANGES = 128;

function noteChanged(attribute: BufferAttribute, firstItem: number, items: number): void {
  // WebGL takes a length of zero to mean all the rest.
  if (items === 0) return;
  let start = firstItem * attribute.itemSize;
  let end = start + items * attribute.itemSize;
  if (attribute.updateRanges.length >= MOST_WAITING_RANGES) {
    for (const waiting of attribute.updateRanges) {
      start = Math.min(start, waiting.start);
      end = Math.max(end, waiting.start + waiting.count);
    }
    attribute.clearUpdateRanges();
  }
  attribute.addUpdateRange(start, end - start);
  attribute.needsUpdate = true;
}

/** The vertices of many parts in world space, each part in a run of its own that is rewritten in place. */
export class MergedBuffers {
  readonly geometry = new BufferGeometry();
  /** The same positions, with an index that picks the highlighted parts. */
  readonly maskGeometry = new BufferGeometry();
  private readonly ranges: RangeAllocator;
  private readonly positions: Float32Array;
  private readonly normals: Float32Array;
  private readonly uvs: Float32Array;
  private readonly creases: Uint8Array;

  constructor(
    readonly capacity: number,
    placements: Iterable<MergeablePlacement>,
  ) {
    this.ranges = new RangeAllocator(capacity);
    this.positions = new Float32Array(capacity * 3);
    this.normals = new Float32Array(capacity * 3);
    this.uvs = new Float32Array(capacity * 2);
    this.creases = new Uint8Array(capacity * 4);
    for (const placement of placements) {
      placement.start = undefined;
      this.write(placement);
    }
    // They come last, as new buffers are sent whole and need no note of what was written.
    const position = new BufferAttribute(this.positions, 3).setUsage(DynamicDrawUsage);
    this.geometry
      .setAttribute("position", position)
      .setAttribute("normal", new BufferAttribute(this.normals, 3).setUsage(DynamicDrawUsage))
      .setAttribute("uv", new BufferAttribute(this.uvs, 2).setUsage(DynamicDrawUsage))
      .setAttribute(CREASE_ATTRIBUTE, new BufferAttribute(this.creases, 4, true).setUsage(DynamicDrawUsage));
    this.maskGeometry.setAttribute("position", position);
  }

  /** The vertices that are drawn, which include the gaps between parts. */
  get length(): number {
    return this.ranges.end;
  }

  /** Writes a part that is new or has moved. False if there is no room for it. */
  write(placement: MergeablePlacement): boolean {
    const { node, part, vertices } = placement;
    const mirrored = isMirrored(node, part);
    const onlyMoved = placement.start !== undefined && placement.mirrored === mirrored;
    const start = placement.start ?? this.ranges.take(vertices);
    if (start === undefined) return false;
    placement.start = start;
    placement.mirrored = mirrored;
    this.geometry.setDrawRange(0, this.length);
    bakePositions(node, part, this.positions, start);
    bakeNormals(node, part, this.normals, start);
    this.changed("position", start, vertices);
    this.changed("normal", start, vertices);
    if (onlyMoved) return true;
    copyUvs(part.geometry, mirrored, this.uvs, start);
    copyCreases(part.geometry, mirrored, this.creases, start);
    this.changed("uv", start, vertices);
    this.changed(CREASE_ATTRIBUTE, start, vertices);
    return true;
  }

  /** Its triangles shrink to a point, so nothing else has to move. */
  erase(placement: MergeablePlacement): void {
    const { start, vertices } = placement;
    if (start === undefined) return;
    placement.start = undefined;
    this.positions.fill(0, start * 3, (start + vertices) * 3);
    this.changed("position", start, vertices);
    this.ranges.free(start, vertices);
    this.geometry.setDrawRange(0, this.length);
  }

  /** Makes `maskGeometry` draw just these, which must have been written. */
  mask(placements: Iterable<MergeablePlacement>): void {
    // It has room for all from the start, as three can't free an index without freeing the shared positions.
    const index =
      this.maskGeometry.index ??
      new BufferAttribute(new Uint32Array(this.capacity), 1).setUsage(DynamicDrawUsage);
    let count = 0;
    for (const { start = 0, vertices } of placements)
      for (let vertex = start; vertex < start + vertices; vertex++) index.array[count++] = vertex;
    index.clearUpdateRanges();
    noteChanged(index, 0, count);
    this.maskGeometry.setIndex(index).setDrawRange(0, count);
  }

  dispose(): void {
    this.geometry.dispose();
    this.maskGeometry.dispose();
  }

  private changed(name: string, start: number, count: number): void {
    const attribute = this.geometry.attributes[name];
    if (attribute) noteChanged(attribute as BufferAttribute, start, count);
  }
}
