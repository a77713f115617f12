import { Signal } from "../plugin/index.ts";

const SHORTEST_SPAN = 0.1;
/** Room at each end, as a part of the length, so that what sits there can be grabbed. */
const MARGIN = 0.025;
const PIXELS_BETWEEN_LABELS = 64;
const SNAP_PIXELS = 6;

/** Takes off the digits that sums of fractions leave. */
export function tidyTime(seconds: number): number {
  return Number(seconds.toFixed(4)) + 0;
}

/** Which part of a timeline is in view. Places are shares of the view's width, so resizing needs no work. */
export class TimeScale {
  readonly changed = new Signal();
  private length = 1;
  /** Undefined while all of it is in view. */
  private zoomed: { readonly start: number; readonly span: number } | undefined;

  get start(): number {
    return this.zoomed?.start ?? -this.length * MARGIN;
  }

  get span(): number {
    return this.zoomed?.span ?? this.wholeSpan;
  }

  get isZoomed(): boolean {
    return this.zoomed !== undefined;
  }

  setLength(length: number): void {
    if (length === this.length) return;
    this.length = length;
    this.show(this.start, this.zoomed?.span ?? Infinity);
  }

  shareOf(time: number): number {
    return (time - this.start) / this.span;
  }

  timeAt(share: number): number {
    return this.start + share * this.span;
  }

  /** Above 1 is closer. The time at the share `about` stays where it is. */
  zoom(factor: number, about = 0.5): void {
    const span = Math.max(this.span / factor, SHORTEST_SPAN);
    this.show(this.timeAt(about) - about * span, span);
  }

  pan(share: number): void {
    this.show(this.timeAt(share), this.span);
  }

  fit(): void {
    this.show(0, Infinity);
  }

  /** The seconds between labels, and between ticks, in a view of this many pixels. */
  steps(width: number): { readonly label: number; readonly tick: number } {
    const least = (this.span * PIXELS_BETWEEN_LABELS) / Math.max(width, PIXELS_BETWEEN_LABELS);
    const power = 10 ** Math.floor(Math.log10(least));
    const digit = [1, 2, 5].find((one) => one * power >= least) ?? 10;
    return { label: digit * power, tick: (digit * power) / (digit === 2 ? 4 : 5) };
  }

  /**
   * How far to shift some times that move together: onto one of `marks` if any is near one, and otherwise until the
   * first is on a tick.
   */
  snap(times: readonly number[], marks: readonly number[], width: number): number {
    const gaps = times.flatMap((time) => marks.map((mark) => mark - time));
    const nearest = gaps.reduce((best, gap) => (Math.abs(gap) < Math.abs(best) ? gap : best), Infinity);
    if (Math.abs(nearest) <= (SNAP_PIXELS * this.span) / width) return nearest;
    const [first = 0] = times;
    const { tick } = this.steps(width);
    return Math.round(first / tick) * tick - first;
  }

  private get wholeSpan(): number {
    return this.length * (1 + 2 * MARGIN);
  }

  private show(start: number, span: number): void {
    const earliest = -this.length * MARGIN;
    const latest = earliest + this.wholeSpan - span;
    this.zoomed = latest > 1e-9 ? { start: Math.min(Math.max(start, earliest), latest), span } : undefined;
    this.changed.emit();
  }
}
