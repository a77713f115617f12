import { DynamicDrawUsage, InstancedBufferAttribute } from "three";
import type { ShownCell } from "./shown-cell.ts";

/** The matrices of one kind's instances in the cells that are in sight, with no gaps, so that they are one draw call. */
export class KindBuffer {
  /** It is another when it has had to grow. */
  matrices = new InstancedBufferAttribute(new Float32Array(16), 16);
  count = 0;
  private cells: ShownCell[] = [];

  constructor(private readonly kind: number) {}

  /** New cells go last, so while someone paints, only the end is rewritten and sent. It uses up `wanted`. */
  hold(wanted: Set<ShownCell>): void {
    const kept: ShownCell[] = [];
    let [from, to, firstChanged] = [0, 0, Infinity];
    for (const cell of this.cells) {
      const count = this.countIn(cell);
      if (wanted.delete(cell)) {
        if (from !== to) this.matrices.array.copyWithin(to * 16, from * 16, (from + count) * 16);
        kept.push(cell);
        to += count;
      } else firstChanged = Math.min(firstChanged, to);
      from += count;
    }
    if (from === to && wanted.size === 0) return;
    firstChanged = Math.min(firstChanged, to);
    this.count = [...wanted].reduce((sum, cell) => sum + this.countIn(cell), to);
    if (this.count > this.matrices.count) this.grow(to);
    for (const cell of wanted) {
      cell.writeMatrices(this.kind, this.matrices.array as Float32Array, to);
      to += this.countIn(cell);
      kept.push(cell);
    }
    this.cells = kept;
    if (firstChanged < this.count) this.send(firstChanged);
  }

  private countIn(cell: ShownCell): number {
    return cell.counts.get(this.kind) ?? 0;
  }

  private grow(kept: number): void {
    const numbers = new Float32Array(Math.ceil(this.count * 1.5 + 64) * 16);
    numbers.set(this.matrices.array.subarray(0, kept * 16));
    this.matrices = new InstancedBufferAttribute(numbers, 16).setUsage(DynamicDrawUsage);
  }

  private send(first: number): void {
    // Three clears the ranges only when it uploads.
    const start = Math.min(first * 16, this.matrices.updateRanges[0]?.start ?? Infinity);
    this.matrices.clearUpdateRanges();
    this.matrices.addUpdateRange(start, this.count * 16 - start);
    this.matrices.needsUpdate = true;
  }
}
