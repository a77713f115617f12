import {
  type Fill,
  type Glyph,
  ICON_PIXELS,
  OVERLAY_COLORS,
  type Painter,
  type Point,
  type Rectangle,
  type Stroke,
} from "../../editor/index.ts";

const { dark: DARK, accent: ACCENT } = OVERLAY_COLORS;
const GLYPH_CELL = 2;

/** Paints overlays on a 2D canvas that lies over the scene's, which gives smooth lines and real text. */
export class CanvasPainter implements Painter {
  private readonly context: CanvasRenderingContext2D;
  private sprites = new Map<Glyph, [HTMLCanvasElement, HTMLCanvasElement]>();
  private ratio = 1;
  private numberFont = "monospace";
  private captionFont = "monospace";
  private textFont = "sans-serif";

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  resize(width: number, height: number, ratio: number): void {
    this.canvas.width = Math.max(1, Math.round(width * ratio));
    this.canvas.height = Math.max(1, Math.round(height * ratio));
    this.context.setTransform(this.canvas.width / width, 0, 0, this.canvas.height / height, 0, 0);
    Object.assign(this.context, { lineJoin: "round", lineCap: "round", textBaseline: "middle" });
    const style = getComputedStyle(this.canvas);
    this.numberFont = `500 12px ${style.getPropertyValue("--font-number") || "monospace"}`;
    this.captionFont = this.numberFont.replace("12px", "10px");
    this.textFont = `700 11px ${style.getPropertyValue("--font-ui") || "sans-serif"}`;
    if (ratio !== this.ratio) this.sprites = new Map();
    this.ratio = ratio;
  }

  clear(): void {
    this.context.clearRect(0, 0, this.canvas.width / this.ratio + 1, this.canvas.height / this.ratio + 1);
  }

  line(points: readonly Point[], stroke: Stroke): void {
    this.segments([points], stroke);
  }

  segments(
    segments: readonly (readonly Point[])[],
    { color, width = 1, opacity = 1, closed = false, dashed = false }: Stroke,
  ): void {
    this.trace(segments, closed);
    if (dashed) this.context.setLineDash([3, 5]);
    this.stroke(DARK, width + 2, opacity * 0.8);
    this.stroke(color, width, opacity);
    if (dashed) this.context.setLineDash([]);
  }

  wash(polygons: readonly (readonly Point[])[], { color, opacity = 1 }: Fill): void {
    this.trace(polygons, true);
    Object.assign(this.context, { fillStyle: color, globalAlpha: opacity });
    this.context.fill();
  }

  polygon(points: readonly Point[], fill: Fill): void {
    this.trace([points], true);
    this.fill(fill);
  }

  disc({ x, y }: Point, radius: number, fill: Fill): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.fill(fill);
  }

  glyph({ x, y }: Point, glyph: Glyph, look: "plain" | "selected" | "dimmed"): void {
    const sprites = this.sprites.get(glyph) ?? [this.drawSprite(glyph, DARK), this.drawSprite(glyph, ACCENT)];
    this.sprites.set(glyph, sprites);
    const snap = (value: number): number => Math.round((value - ICON_PIXELS / 2) * this.ratio) / this.ratio;
    this.context.globalAlpha = look === "dimmed" ? 0.3 : 1;
    this.context.drawImage(sprites[look === "selected" ? 1 : 0], snap(x), snap(y), ICON_PIXELS, ICON_PIXELS);
  }

  label(anchor: Point, text: string, color: string): void {
    const { context } = this;
    Object.assign(context, { font: this.numberFont, textAlign: "left" });
    const width = Math.ceil(context.measureText(text).width) + 14;
    const x = Math.round(Math.max(2, Math.min(anchor.x, this.canvas.width / this.ratio - width - 2)));
    const y = Math.round(Math.max(13, Math.min(anchor.y, this.canvas.height / this.ratio - 13)));
    context.beginPath();
    context.rect(x + 0.5, y - 10.5, width, 21);
    this.fill({ color: DARK, opacity: 0.92 });
    this.stroke(color, 1, 1);
    context.fillStyle = OVERLAY_COLORS.text;
    context.fillText(text, x + 7, y + 1);
  }

  letter({ x, y }: Point, text: string, color: string): void {
    Object.assign(this.context, {
      font: this.textFont,
      textAlign: "center",
      fillStyle: color,
      globalAlpha: 1,
    });
    this.context.fillText(text, x, y + 0.5);
  }

  block({ min, max }: Rectangle, color: string): void {
    const snap = (value: number): number => Math.round(value * this.ratio) / this.ratio;
    const side = (length: number): number => Math.max(snap(length - 0.01), 1 / this.ratio);
    Object.assign(this.context, { fillStyle: color, globalAlpha: 1 });
    this.context.fillRect(snap(min.x), snap(min.y), side(max.x - min.x), side(max.y - min.y));
  }

  caption({ x, y }: Point, text: string, color: string, turned: boolean): void {
    const { context } = this;
    context.save();
    Object.assign(context, { font: this.captionFont, textAlign: "left", fillStyle: color, globalAlpha: 1 });
    context.translate(Math.round(x), Math.round(y));
    if (turned) context.rotate(-Math.PI / 2);
    context.fillText(text, 0, 0);
    context.restore();
  }

  private trace(paths: readonly (readonly Point[])[], closed: boolean): void {
    const { context } = this;
    context.beginPath();
    for (const points of paths) {
      for (const [index, { x, y }] of points.entries()) context[index === 0 ? "moveTo" : "lineTo"](x, y);
      if (closed) context.closePath();
    }
  }

  private stroke(color: string, width: number, opacity: number): void {
    const { context } = this;
    context.strokeStyle = color;
    context.lineWidth = width;
    context.globalAlpha = opacity;
    context.stroke();
  }

  private fill({ color, opacity = 1 }: Fill): void {
    this.stroke(DARK, 2, Math.min(opacity, 0.8));
    this.context.fillStyle = color;
    this.context.globalAlpha = opacity;
    this.context.fill();
  }

  private drawSprite({ color, rows }: Glyph, border: string): HTMLCanvasElement {
    const sprite = this.canvas.ownerDocument.createElement("canvas");
    const side = Math.round(ICON_PIXELS * this.ratio);
    sprite.width = sprite.height = side;
    const context = sprite.getContext("2d") as CanvasRenderingContext2D;
    const paint = (fillStyle: string, x: number, y: number, size: number): void => {
      context.fillStyle = fillStyle;
      context.fillRect(x, y, size, size);
    };
    const cell = Math.floor(GLYPH_CELL * this.ratio);
    paint(border, 0, 0, side);
    paint(DARK, cell, cell, side - 2 * cell);
    rows.forEach((row, line) => {
      const top = Math.round((side - rows.length * cell) / 2) + line * cell;
      [...row].forEach((mark, column) => {
        const left = Math.round((side - row.length * cell) / 2) + column * cell;
        if (mark === "#" || mark === "+") paint(mark === "#" ? color : OVERLAY_COLORS.text, left, top, cell);
      });
    });
    return sprite;
  }
}
