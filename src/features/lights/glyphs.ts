import { type Glyph, OVERLAY_COLORS } from "../../editor/index.ts";

const amber = (...rows: string[]): Glyph => ({ color: OVERLAY_COLORS.amber, rows });

export const SUN_GLYPH = amber(
  "....#....",
  ".#.....#.",
  "...###...",
  "..#+###..",
  "#.#####.#",
  "..#####..",
  "...###...",
  ".#.....#.",
  "....#....",
);

export const BULB_GLYPH = amber(
  "..#####..",
  ".#++####.",
  ".#+#####.",
  ".#######.",
  "..#####..",
  "...###...",
  ".........",
  "...+++...",
  "...+++...",
);

export const SPOT_GLYPH = amber(
  "...+++...",
  "..+++++..",
  ".........",
  "...###...",
  "..#####..",
  "..#####..",
  ".#######.",
  ".#######.",
  "#########",
);
