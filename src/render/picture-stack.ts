// Blended pictures must be drawn in one exact order, which rules out grouping them by place or by texture.
// So they are one sorted list, cut into runs of a draw call each. A picture that moves and keeps its place in
// the order rewrites its own twenty numbers. Any other edit refills only the runs that it leaves and joins.
import { Box3, type Object3D } from "three";
import { type Bitmap, compareDrawOrder } from "../scene/index.ts";
import type { PictureLook } from "./picture-look.ts";
import { PictureRun, type StackedPicture } from "./picture-run.ts";
import { TEXTURES_PER_RUN } from "./picture-shader.ts";

const MOST_PER_RUN = 2048;

/** The pictures of a run while a commit is rearranging them. `run` is set for as long as they are as it has them. */
interface Span {
  readonly pictures: readonly StackedPicture[];
  readonly run?: PictureRun;
}

/** Draws any number of pictures in their exact order, with no three.js object for each. */
export class PictureStack {
  private runs: PictureRun[] = [];
  private readonly joining = new Set<StackedPicture>();
  private readonly rewritten = new Set<StackedPicture>();
  private readonly thinned = new Set<PictureRun>();

  constructor(
    private readonly look: PictureLook,
    private readonly stage: Object3D,
    private readonly maskStage?: Object3D,
  ) {}

  /** In the order in which they are drawn, as of the last `commit`. */
  get pictures(): StackedPicture[] {
    return this.runs.flatMap((run) => run.pictures);
  }

  add(stacked: StackedPicture): void {
    this.joining.add(stacked);
  }

  remove(stacked: StackedPicture): void {
    this.joining.delete(stacked);
    this.rewritten.delete(stacked);
    if (stacked.run) this.thinned.add(stacked.run);
    stacked.run = undefined;
  }

  /** Call this when its matrix, its highlight or its place in the tree may have changed. */
  rewrite(stacked: StackedPicture): void {
    if (stacked.run) this.rewritten.add(stacked);
  }

  highlightBounds(): Box3 {
    return this.runs.reduce((bounds, run) => bounds.union(run.maskBounds), new Box3());
  }

  commit(): void {
    if (this.joining.size + this.rewritten.size + this.thinned.size === 0) return;
    const moved = [...this.rewritten];
    // One that is out of place can make its neighbours seem in place, so they all stay or all go.
    if (this.thinned.size > 0 || !moved.every((stacked) => this.isInPlace(stacked))) {
      for (const stacked of moved) {
        this.remove(stacked);
        this.add(stacked);
      }
    }
    const written = new Set<PictureRun>();
    for (const stacked of this.rewritten) written.add(stacked.run as PictureRun);
    for (const stacked of this.rewritten) stacked.run?.write(stacked);
    for (const run of written) run.finish();
    this.rewritten.clear();
    if (this.joining.size + this.thinned.size > 0) this.rearrange();
  }

  dispose(): void {
    for (const run of this.runs) run.dispose();
    this.runs = [];
    this.look.sweep();
  }

  private isInPlace(stacked: StackedPicture): boolean {
    const run = stacked.run as PictureRun;
    const beside = (step: number): PictureRun | undefined => this.runs[this.runs.indexOf(run) + step];
    const below = run.pictures[stacked.index - 1] ?? beside(-1)?.pictures.at(-1);
    const above = run.pictures[stacked.index + 1] ?? beside(1)?.pictures[0];
    return (
      !(below && compareDrawOrder(below, stacked) > 0) && !(above && compareDrawOrder(stacked, above) > 0)
    );
  }

  private rearrange(): void {
    const staying = this.runs
      .map((run): Span => {
        if (!this.thinned.has(run)) return { pictures: run.pictures, run };
        return { pictures: run.pictures.filter((stacked) => stacked.run === run) };
      })
      .filter(({ pictures }) => pictures.length > 0);
    const spans = recut(withJoined(staying, [...this.joining].sort(compareDrawOrder)));
    this.joining.clear();
    this.thinned.clear();

    const kept = new Set(spans.map(({ run }) => run));
    const spare = this.runs.filter((run) => !kept.has(run));
    this.runs = spans.map(({ pictures, run }) => run ?? this.fill(spare.shift(), pictures));
    for (const run of spare) run.dispose();
    this.runs.forEach((run, index) => {
      run.mesh.renderOrder = index + 1;
    });
    this.look.sweep();
  }

  private fill(spare: PictureRun | undefined, pictures: readonly StackedPicture[]): PictureRun {
    const run = spare ?? new PictureRun(this.look);
    if (!spare) {
      this.stage.add(run.mesh);
      this.maskStage?.add(run.mask);
    }
    run.fill(pictures);
    run.finish();
    return run;
  }
}

/** Deals sorted newcomers out to the spans in which they belong. */
function withJoined(spans: readonly Span[], joining: readonly StackedPicture[]): readonly Span[] {
  if (spans.length === 0) return [{ pictures: joining }];
  let taken = 0;
  return spans.map((span, index) => {
    const limit = spans[index + 1]?.pictures[0];
    const first = taken;
    while (
      taken < joining.length &&
      !(limit && compareDrawOrder(joining[taken] as StackedPicture, limit) > 0)
    )
      taken++;
    if (taken === first) return span;
    return { pictures: span.pictures.concat(joining.slice(first, taken)).sort(compareDrawOrder) };
  });
}

/** Cuts pictures into as few spans as fit in a run each. */
function cut(pictures: readonly StackedPicture[]): Span[] {
  const spans: { pictures: StackedPicture[] }[] = [];
  const bitmaps = new Set<Bitmap>();
  for (const stacked of pictures) {
    const { bitmap } = stacked.picture;
    const last = spans.at(-1)?.pictures;
    if (last && last.length < MOST_PER_RUN && (bitmaps.size < TEXTURES_PER_RUN || bitmaps.has(bitmap)))
      last.push(stacked);
    else {
      spans.push({ pictures: [stacked] });
      bitmaps.clear();
    }
    bitmaps.add(bitmap);
  }
  return spans;
}

/** Cuts the spans that changed, and joins each to a neighbour if both fit in one run, so edits leave no crumbs. */
function recut(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.flatMap((other) => (other.run ? other : cut(other.pictures)))) {
    const last = result.at(-1);
    const mayJoin =
      last && !(last.run && span.run) && last.pictures.length + span.pictures.length <= MOST_PER_RUN;
    const joined = mayJoin ? cut([...last.pictures, ...span.pictures]) : [];
    if (joined.length === 1) result.splice(-1, 1, ...joined);
    else result.push(span);
  }
  return result;
}
