import type { Font as Face } from "fontkit";
import { type Curve, LineCurve, MathUtils, Path, type Vector2 } from "three";
import { messageOf, UserError } from "../../plugin/index.ts";
import { checkFontFile } from "./font-checks.ts";

/** The straight pieces of a curve that is one em long. Their error stays the same if they go by the root of its length. */
const PIECES_PER_EM = 14;
const MOST_PIECES = 32;
const GLYPHS_TRIED = 64;

/** Closed contours, in ems, with Y up. They may overlap: what is inside follows the non-zero rule. */
export type Outline = readonly (readonly Vector2[])[];

export interface PlacedGlyph {
  readonly id: number;
  readonly x: number;
  readonly y: number;
}

export interface ShapedLine {
  readonly glyphs: readonly PlacedGlyph[];
  readonly width: number;
}

function cornersOf(curve: Curve<Vector2>, em: number): Vector2[] {
  curve.arcLengthDivisions = 4;
  const pieces =
    curve instanceof LineCurve ? 1 : Math.ceil(Math.sqrt(curve.getLength() / em) * PIECES_PER_EM);
  return curve.getPoints(MathUtils.clamp(pieces, 1, MOST_PIECES)).map((point) => point.divideScalar(em));
}

/** A font file. Every length is in ems. */
export class Font {
  readonly name: string;
  /** Both are measured from the baseline, and are positive. */
  readonly ascent: number;
  readonly descent: number;
  /** In order. */
  readonly codePoints: readonly number[];
  private readonly outlines = new Map<number, Outline>();

  constructor(private readonly face: Face) {
    if (!(face.unitsPerEm > 0)) throw new Error("it has no size");
    this.name = face.fullName ?? face.familyName ?? "Unnamed";
    this.ascent = face.ascent / face.unitsPerEm;
    this.descent = Math.abs(face.descent) / face.unitsPerEm;
    this.codePoints = face.characterSet
      .filter((point) => point >= 32 && this.has(point))
      .sort((a, b) => a - b);
  }

  has(codePoint: number): boolean {
    return this.face.hasGlyphForCodePoint(codePoint);
  }

  /** The characters that it can't show, once each. */
  missingFrom(text: string): string[] {
    return [...new Set(text)].filter(
      (letter) => !/[\s\p{DI}]/u.test(letter) && !this.has(letter.codePointAt(0) ?? 0),
    );
  }

  /** With kerning and ligatures. It throws if the font's tables for them are damaged. */
  shape(text: string): ShapedLine {
    const { glyphs, positions } = this.face.layout(text);
    const em = this.face.unitsPerEm;
    let pen = 0;
    const placed = positions.map(({ xAdvance, xOffset, yOffset }, index) => {
      pen += xAdvance;
      return { id: glyphs[index]?.id ?? 0, x: (pen - xAdvance + xOffset) / em, y: yOffset / em };
    });
    return { glyphs: placed, width: pen / em };
  }

  /** It throws if the glyph is damaged. */
  outlineOf(id: number): Outline {
    const outline = this.outlines.get(id) ?? this.trace(id);
    this.outlines.set(id, outline);
    return outline;
  }

  private trace(id: number): Outline {
    const contours: Path[] = [];
    const last = (): Path => contours.at(-1) as Path;
    this.face.getGlyph(id).path.toFunction()({
      moveTo: (x, y) => contours.push(new Path().moveTo(x, y)),
      lineTo: (x, y) => last().lineTo(x, y),
      quadraticCurveTo: (...numbers) => last().quadraticCurveTo(...numbers),
      bezierCurveTo: (...numbers) => last().bezierCurveTo(...numbers),
      closePath: () => undefined,
    });
    return contours.map(({ curves }) => curves.flatMap((curve) => cornersOf(curve, this.face.unitsPerEm)));
  }
}

/** Throws a UserError that names the file and the cause. */
export async function readFont(path: string, bytes: Uint8Array<ArrayBuffer>): Promise<Font> {
  checkFontFile(path, bytes);
  const { create } = await import("fontkit");
  try {
    const font = new Font(create(bytes) as Face);
    const tried = font.shape(String.fromCodePoint(...font.codePoints.slice(0, GLYPHS_TRIED)));
    if (tried.glyphs.map(({ id }) => font.outlineOf(id)).some((outline) => outline.length > 0)) return font;
  } catch (error) {
    throw new UserError(`${path} is a damaged font: its tables can't be read (${messageOf(error)}).`, {
      cause: error,
    });
  }
  throw new UserError(`${path} has no letters with outlines. Fonts made of pictures can't be used.`);
}
