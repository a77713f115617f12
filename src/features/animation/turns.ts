// A node's rotation is three angles in degrees, in YXZ order. Turns are blended as quaternions, in plain arrays, since
// this runs for every joint of every character.
import { MathUtils } from "three";
import type { Vec3 } from "../../document/index.ts";

const { DEG2RAD, RAD2DEG } = MathUtils;

export function turnOf(angles: ArrayLike<number>): [number, number, number, number] {
  const [x, y, z] = [0, 1, 2].map((axis) => ((angles[axis] as number) * DEG2RAD) / 2) as [
    number,
    number,
    number,
  ];
  const [sinX, sinY, sinZ] = [Math.sin(x), Math.sin(y), Math.sin(z)];
  const [cosX, cosY, cosZ] = [Math.cos(x), Math.cos(y), Math.cos(z)];
  return [
    sinX * cosY * cosZ + cosX * sinY * sinZ,
    cosX * sinY * cosZ - sinX * cosY * sinZ,
    cosX * cosY * sinZ - sinX * sinY * cosZ,
    cosX * cosY * cosZ + sinX * sinY * sinZ,
  ];
}

/** The turn need not be of unit length. */
export function anglesOf(turn: ArrayLike<number>): Vec3 {
  const x = turn[0] as number;
  const y = turn[1] as number;
  const z = turn[2] as number;
  const w = turn[3] as number;
  const across = 2 * (x * y + w * z);
  const upright = w * w - x * x + y * y - z * z;
  const rise = 2 * (w * x - y * z);
  const level = Math.sqrt(across * across + upright * upright);
  const pitch = Math.atan2(rise, level) * RAD2DEG;
  // Pointing straight up or down, heading and roll are one turn.
  if (level <= Math.abs(rise) * 1e-7)
    return [pitch, Math.atan2(2 * (w * y - x * z), w * w + x * x - y * y - z * z) * RAD2DEG, 0];
  const heading = Math.atan2(2 * (x * z + w * y), w * w - x * x - y * y + z * z) * RAD2DEG;
  return [pitch, heading, Math.atan2(across, upright) * RAD2DEG];
}

export function dotOfTurns(
  first: ArrayLike<number>,
  at: number,
  second: ArrayLike<number>,
  other: number,
): number {
  let dot = 0;
  for (let part = 0; part < 4; part++) dot += (first[at + part] as number) * (second[other + part] as number);
  return dot;
}
