import type { Font, PlacedGlyph } from "../fonts/schema.ts";

export interface LayoutOptions {
  readonly align: "left" | "center" | "right";
  readonly anchor: "top" | "middle" | "bottom";
  /** In ems. Zero never wraps. */
  readonly width: number;
  readonly lineHeight: number;
}

const SHARES = { left: 0, center: 0.5, right: 1, top: 0, middle: 0.5, bottom: 1 } as const;

/** A word that is wider than a line, as a sentence of Chinese is, breaks between its characters. */
function wrap(font: Font, paragraph: string, width: number): string[] {
  const fits = (text: string): boolean => font.shape(text.trimEnd()).width <= width;
  const lines = [""];
  for (const word of paragraph.split(/(?<=[ -])(?=[^ ])/)) {
    const pieces = fits(word) ? [word] : (word.match(/\P{M}\p{M}* *|\p{M}+/gu) ?? []);
    for (const piece of pieces) {
      const line = lines.at(-1) as string;
      if (line === "" || fits(line + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines;
}

export function linesOf(font: Font, text: string, width: number): string[] {
  const paragraphs = text.replaceAll("\t", "    ").split(/\r\n?|\n/);
  return paragraphs
    .flatMap((one) => (width > 0 ? wrap(font, one, width) : one))
    .map((line) => line.trimEnd());
}

/** In ems from the node's origin, with Y up. */
export function layOut(
  font: Font,
  text: string,
  { align, anchor, width, lineHeight }: LayoutOptions,
): PlacedGlyph[] {
  const lines = linesOf(font, text, width);
  const top = lines.length * lineHeight * SHARES[anchor];
  // As in CSS, the letters sit in the middle of their line.
  const firstBaseline = top - (lineHeight + font.ascent - font.descent) / 2;
  return lines.flatMap((line, row) => {
    const shaped = font.shape(line);
    const [left, baseline] = [-shaped.width * SHARES[align], firstBaseline - row * lineHeight];
    return shaped.glyphs.map(({ id, x, y }) => ({ id, x: left + x, y: baseline + y }));
  });
}
