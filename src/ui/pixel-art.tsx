import type { ReactNode } from "react";
import type { Hint } from "../editor/index.ts";
import { rem } from "./metrics.ts";

const INKS = { "#": "currentColor", "+": "var(--accent)", "-": "var(--dim)" };

/** Draws rows of characters as squares of `scale` pixels, in the colours of `INKS`. */
function Bitmap({
  rows,
  scale,
  label,
}: {
  readonly rows: readonly string[];
  readonly scale: number;
  readonly label: string;
}): ReactNode {
  const width = rows[0]?.length ?? 0;
  const outline = (ink: string): string =>
    rows.flatMap((row, y) => [...row].map((mark, x) => (mark === ink ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg
      className="icon"
      role="img"
      aria-label={label}
      style={{ width: rem(width * scale), height: rem(rows.length * scale) }}
      viewBox={`0 0 ${width} ${rows.length}`}
      shapeRendering="crispEdges"
    >
      {Object.entries(INKS).map(([ink, fill]) => (
        <path key={ink} d={outline(ink)} fill={fill} />
      ))}
    </svg>
  );
}

const WORDMARK = [
  "   +++#                                              ",
  "   ++++                                              ",
  "   ++++       #####  ##    ## ##  ## ###### ##  ##   ",
  " ########     ##  ## ##    ## ### ##   ##   ##  ##   ",
  "  ------      ##  ## ##    ## ######   ##   ##  ##   ",
  "   ###-       #####  ##    ## ## ###   ##   ######   ",
  "   ###-       ##     ##    ## ##  ##   ##   ##  ##   ",
  "   ###-       ##     ##    ## ##  ##   ##   ##  ##   ",
  " ########     ##     ##### ## ##  ##   ##   ##  ##   ",
  "##########                                           ",
  "----------                                           ",
];

export function Wordmark(): ReactNode {
  return <Bitmap rows={WORDMARK} scale={2} label="Plinth" />;
}

/** The letters stand for the buttons. */
const MOUSE = [
  "  #######  ",
  " #l#mmm#r# ",
  "#ll#mmm#rr#",
  "#ll#mmm#rr#",
  "#ll#mmm#rr#",
  "#ll#mmm#rr#",
  "###########",
  "#         #",
  "#         #",
  "#         #",
  "#         #",
  "#         #",
  " #       # ",
  "  #######  ",
];

export function MouseGlyph({ button }: { readonly button: NonNullable<Hint["button"]> }): ReactNode {
  const wheel = button === "wheel";
  const lit = wheel ? "m" : button.charAt(0);
  // The wheel is the middle button with ridges.
  const rows = MOUSE.map((row, y) => (wheel && y % 2 === 0 ? row : row.replaceAll(lit, "+")));
  return <Bitmap rows={rows} scale={1} label={wheel ? "wheel" : `${button} button`} />;
}
