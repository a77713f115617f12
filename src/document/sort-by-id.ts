// A merge sort that can pause, since the built-in sort of a large scene would hold up several frames. It compares
// numbers that stand for the starts of the ids: the ids themselves lie all over the memory, and are slow to reach.
import type { DocumentRecord } from "./changes.ts";

const STEP = 8192;
/** Seven letters of seven bits fit in a float. */
const [LETTERS, BASE] = [7, 128];

/** Of two ids, the one with the lower number comes first. Equal numbers say nothing. */
function numberOf(id: string): number {
  let [number, isBeyond] = [0, false];
  for (let at = 0; at < LETTERS; at++) {
    const code = at < id.length ? id.charCodeAt(at) : 0;
    isBeyond ||= code >= BASE - 1;
    number = number * BASE + (isBeyond ? BASE - 1 : code);
  }
  return number;
}

interface Row {
  readonly places: Uint32Array;
  readonly numbers: Float64Array;
}

const rowOf = (length: number): Row => ({
  places: new Uint32Array(length),
  numbers: new Float64Array(length),
});

class Merging {
  private left = 0;
  private right = 0;
  private middle = 0;
  private end = 0;

  constructor(
    private readonly records: readonly DocumentRecord[],
    private readonly from: Row,
    private readonly to: Row,
    /** Of the runs that are sorted already. */
    private readonly width: number,
  ) {}

  /** Fills the next part of `to`. */
  fill(start: number, stop: number): void {
    const { from, to, width } = this;
    for (let at = start; at < stop; at++) {
      if (at === this.end) {
        this.left = at;
        this.right = this.middle = Math.min(at + width, from.places.length);
        this.end = Math.min(at + 2 * width, from.places.length);
      }
      const taken = this.isLeftNext() ? this.left++ : this.right++;
      to.places[at] = from.places[taken] as number;
      to.numbers[at] = from.numbers[taken] as number;
    }
  }

  private isLeftNext(): boolean {
    const { left, right } = this;
    if (left === this.middle || right === this.end) return right === this.end;
    const lead = (this.from.numbers[right] as number) - (this.from.numbers[left] as number);
    return lead === 0 ? this.idAt(left) < this.idAt(right) : lead > 0;
  }

  private idAt(index: number): string {
    return (this.records[this.from.places[index] as number] as DocumentRecord).id;
  }
}

/** Gives the records' places in the list, in order of their ids. */
export function* sortById(records: readonly DocumentRecord[]): Generator<undefined, Uint32Array> {
  const { length } = records;
  let [from, to] = [rowOf(length), rowOf(length)];
  for (let place = 0; place < length; place++) {
    from.places[place] = place;
    from.numbers[place] = numberOf((records[place] as DocumentRecord).id);
    if (place % STEP === 0) yield;
  }
  for (let width = 1; width < length; width *= 2) {
    const merging = new Merging(records, from, to, width);
    for (let start = 0; start < length; start += STEP)
      yield void merging.fill(start, Math.min(start + STEP, length));
    [from, to] = [to, from];
  }
  return from.places;
}
