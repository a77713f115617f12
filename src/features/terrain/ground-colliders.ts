import { type ColliderPart, heightsAsMesh } from "../../scene/index.ts";
import type { Ground } from "./ground.ts";
import { type Area, TILE } from "./sheet.ts";

/** A grid of heights can have no hole, so a square of this many cells about one becomes triangles. */
const SMALLEST_GRID = 16;

function hasHole(ground: Ground, { left, top, right, bottom }: Area): boolean {
  if (ground.holes.isEmpty) return false;
  for (let row = top; row < bottom; row++)
    for (let column = left; column < right; column++) if (ground.isHole(column, row)) return true;
  return false;
}

function gridOver(
  ground: Ground,
  { left, top, right, bottom }: Area,
): Extract<ColliderPart, { type: "heights" }> {
  const [across, down] = [right - left, bottom - top];
  const heights = new Float32Array((across + 1) * (down + 1));
  for (let row = top, at = 0; row <= bottom; row++)
    for (let column = left; column <= right; column++) heights[at++] = ground.heights.value(column, row);
  return {
    type: "heights",
    centre: [ground.xOf((left + right) / 2), 0, ground.zOf((top + bottom) / 2)],
    size: [across * ground.cellWidth, down * ground.cellDepth],
    cells: [across, down],
    heights,
  };
}

/** Squares of `side` cells that share their edges' samples. */
export function squaresOf(area: Area, side: number): Area[] {
  const squares: Area[] = [];
  for (let top = area.top; top < area.bottom; top += side) {
    for (let left = area.left; left < area.right; left += side)
      squares.push({
        left,
        top,
        right: Math.min(left + side, area.right),
        bottom: Math.min(top + side, area.bottom),
      });
  }
  return squares;
}

function partsOver(ground: Ground, area: Area, side: number): ColliderPart[] {
  return squaresOf(area, side).flatMap((square) => {
    if (!hasHole(ground, square)) return gridOver(ground, square);
    if (side > SMALLEST_GRID) return partsOver(ground, square, side / 2);
    const grid = gridOver(ground, square);
    const mesh = heightsAsMesh(grid, grid.centre, (column, row) =>
      ground.isHole(square.left + column, square.top + row),
    );
    return mesh.triangles.length > 0 ? mesh : [];
  });
}

/** Held weakly, as the history keeps every state of a terrain and these are as large as all its heights. */
const known = new WeakMap<Ground, WeakRef<ColliderPart[]>>();

export function collidersOfGround(ground: Ground): readonly ColliderPart[] {
  const parts = known.get(ground)?.deref() ?? partsOver(ground, ground.whole, TILE);
  known.set(ground, new WeakRef(parts));
  return parts;
}
