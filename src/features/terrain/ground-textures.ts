import { DataTexture, LinearFilter, NearestFilter, Vector3 } from "three";
import type { Ground } from "./ground.ts";
import { type Area, tileIndex } from "./sheet.ts";
import { forSamplesIn } from "./workpiece.ts";

/** In the alpha of the surface texture. */
const [SOLID, UNREADABLE, HOLE] = [255, 128, 0];
/** Past this many rows, one upload of the whole texture is quicker. */
const MOST_RANGES = 2048;

/** Four bytes for each sample, of which only the rows' changed stretches are sent to the GPU. */
class SampleTexture {
  readonly texture: DataTexture;
  readonly bytes: Uint8Array;
  /** Three would take ranges to mean that the rest is on the GPU already. */
  private needsWhole = true;

  constructor(
    readonly width: number,
    height: number,
    isSmooth: boolean,
  ) {
    this.bytes = new Uint8Array(width * height * 4);
    this.texture = new DataTexture(this.bytes, width, height);
    this.texture.minFilter = this.texture.magFilter = isSmooth ? LinearFilter : NearestFilter;
    this.texture.needsUpdate = true;
    this.texture.onUpdate = () => {
      this.needsWhole = false;
    };
  }

  /** `write` gets the place of each sample's first byte. */
  fill(area: Area, write: (at: number, column: number, row: number) => void): void {
    const { texture, width } = this;
    forSamplesIn(area, (column, row) => write((row * width + column) * 4, column, row));
    this.needsWhole ||= texture.updateRanges.length + area.bottom - area.top > MOST_RANGES;
    texture.needsUpdate = true;
    if (this.needsWhole) texture.clearUpdateRanges();
    else
      for (let row = area.top; row <= area.bottom; row++)
        texture.addUpdateRange((row * width + area.left) * 4, (area.right - area.left + 1) * 4);
  }
}

function isEmpty({ left, top, right, bottom }: Area): boolean {
  return left > right || top > bottom;
}

/** A terrain's samples on the GPU. It follows one `Ground` after another, at the cost of their difference. */
export class GroundTextures {
  /** The bits of each height. Three can update only textures of four bytes in part. */
  readonly heights: SampleTexture;
  /** The normal, and whether the cell is solid. */
  readonly surface: SampleTexture;
  /** One sample large until something is painted. */
  weights: readonly SampleTexture[] = [0, 1].map(() => new SampleTexture(1, 1, true));

  constructor(private shown: Ground) {
    this.heights = new SampleTexture(shown.across + 1, shown.down + 1, false);
    this.surface = new SampleTexture(shown.across + 1, shown.down + 1, true);
    this.writeHeights(shown.whole);
    this.writeSurface(shown.whole);
    if (!shown.weights.isEmpty) this.writeWeights(shown.whole);
  }

  suits(ground: Ground): boolean {
    return ground.across === this.shown.across && ground.down === this.shown.down;
  }

  show(ground: Ground): void {
    const before = this.shown;
    this.shown = ground;
    const changed = (sheet: "heights" | "weights" | "holes"): Area[] =>
      ground[sheet]
        .areasUnlike(before[sheet])
        .map((area) => ground.around(area))
        .filter((area) => !isEmpty(area));
    const [heights, weights] = [changed("heights"), changed("weights")];
    const isResized = ground.cellWidth !== before.cellWidth || ground.cellDepth !== before.cellDepth;
    const surfaces = [...heights.map((area) => ground.around(area, 1)), ...changed("holes")];
    for (const area of heights) this.writeHeights(area);
    for (const area of weights) this.writeWeights(area);
    for (const area of isResized || ground.problem !== before.problem ? [ground.whole] : surfaces)
      this.writeSurface(area);
  }

  dispose(): void {
    for (const { texture } of [this.heights, this.surface, ...this.weights]) texture.dispose();
  }

  private writeHeights(area: Area): void {
    const floats = new Float32Array(this.heights.bytes.buffer);
    const { heights } = this.shown;
    this.heights.fill(area, (at, column, row) => {
      floats[at / 4] = heights.value(column, row);
    });
  }

  private writeSurface(area: Area): void {
    const [ground, { bytes }, normal] = [this.shown, this.surface, new Vector3()];
    const sheets = ground.problem === undefined ? [] : [ground.heights, ground.weights, ground.holes];
    this.surface.fill(area, (at, column, row) => {
      ground.normalOf(column, row, normal);
      bytes[at] = normal.x * 127 + 127.5;
      bytes[at + 1] = normal.y * 127 + 127.5;
      bytes[at + 2] = normal.z * 127 + 127.5;
      bytes[at + 3] = ground.isHole(column, row) ? HOLE : SOLID;
      for (const sheet of sheets)
        if (sheet.tile(tileIndex(column), tileIndex(row))?.problem) bytes[at + 3] = UNREADABLE;
    });
  }

  private writeWeights(area: Area): void {
    const { weights, across, down } = this.shown;
    if (this.weights[0]?.width === 1) {
      for (const { texture } of this.weights) texture.dispose();
      this.weights = [0, 1].map(() => new SampleTexture(across + 1, down + 1, true));
    }
    this.weights.forEach((target, index) => {
      target.fill(area, (at, column, row) => {
        for (let channel = 0; channel < 4; channel++)
          target.bytes[at + channel] = weights.value(column, row, index * 4 + channel);
      });
    });
  }
}
