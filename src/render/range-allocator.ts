interface Gap {
  start: number;
  count: number;
}

/** Hands out runs of a buffer. A freed run joins the gaps beside it, so a part that is edited gets its own back. */
export class RangeAllocator {
  /** Nothing from here on is taken. */
  end = 0;
  /** In order. None touches another, or the end. */
  private readonly gaps: Gap[] = [];

  constructor(readonly capacity: number) {}

  /** The start of the run, or undefined if there is no room. */
  take(count: number): number | undefined {
    const index = this.gaps.findIndex((gap) => gap.count >= count);
    const gap = this.gaps[index];
    if (!gap) {
      if (this.end + count > this.capacity) return undefined;
      this.end += count;
      return this.end - count;
    }
    gap.start += count;
    gap.count -= count;
    if (gap.count === 0) this.gaps.splice(index, 1);
    return gap.start - count;
  }

  free(start: number, count: number): void {
    if (count === 0) return;
    const { gaps } = this;
    let index = gaps.findLastIndex((gap) => gap.start < start) + 1;
    const freed = { start, count };
    const [before, after] = [gaps[index - 1], gaps[index]];
    if (after?.start === start + count) {
      freed.count += after.count;
      gaps.splice(index, 1);
    }
    if (before && before.start + before.count === start) {
      freed.start = before.start;
      freed.count += before.count;
      gaps.splice(--index, 1);
    }
    if (freed.start + freed.count === this.end) this.end = freed.start;
    else gaps.splice(index, 0, freed);
  }
}
