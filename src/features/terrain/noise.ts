import { MathUtils } from "three";
import { hashToUnit } from "../../scene/index.ts";

function valueNoise(x: number, z: number, seed: number): number {
  const [column, row] = [Math.floor(x), Math.floor(z)];
  const [right, below] = [MathUtils.smootherstep(x - column, 0, 1), MathUtils.smootherstep(z - row, 0, 1)];
  const along = (line: number): number =>
    MathUtils.lerp(hashToUnit(column, line, seed), hashToUnit(column + 1, line, seed), right);
  return MathUtils.lerp(along(row), along(row + 1), below) * 2 - 1;
}

/** From -1 to 1, with bumps about one unit wide and smaller ones on them. */
export function fractalNoise(x: number, z: number, seed: number): number {
  let sum = 0;
  for (let octave = 0; octave < 4; octave++) {
    sum += valueNoise(x, z, seed + octave) / 2 ** octave;
    // Each octave is turned, so that their grids don't line up.
    [x, z] = [1.6 * x + 1.2 * z, 1.6 * z - 1.2 * x];
  }
  return sum / 1.875;
}
