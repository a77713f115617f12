import { Vector3 } from "three";
import type { SceneNode } from "../../scene/index.ts";
import { profileOf } from "./bake.ts";
import { type Primitive, primitiveOf, settingsOf } from "./collider-settings.ts";

const RING_STEPS = 32;
const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
] as const;

function boxLines([x, y, z]: readonly [number, number, number]): Vector3[][] {
  const corner = ([across, up]: readonly [number, number], side: number): Vector3 =>
    new Vector3(across * x, up * y, side * z).multiplyScalar(0.5);
  const face = (side: number): Vector3[] => SQUARE.map((point) => corner(point, side));
  if (z === 0) return [face(0)];
  return [face(-1), face(1), ...SQUARE.slice(1).map((point) => [corner(point, -1), corner(point, 1)])];
}

function roundLines(part: Exclude<Primitive, { type: "box" }>, isFlat: boolean): Vector3[][] {
  const profile = profileOf(part);
  const half = profile.map(([radius, y]) => new Vector3(radius, y, 0));
  const front = [...half, ...half.map(({ x, y }) => new Vector3(-x, y, 0)).reverse(), ...half.slice(0, 1)];
  if (isFlat) return [front];
  const ring = (y: number): Vector3[] =>
    Array.from({ length: RING_STEPS + 1 }, (_, step) =>
      new Vector3().setFromCylindricalCoords(part.radius, (step / RING_STEPS) * 2 * Math.PI, y),
    );
  const widest = new Set(profile.filter(([radius]) => radius === part.radius).map(([, y]) => y));
  return [front, front.map(({ x, y }) => new Vector3(0, y, x)), ...[...widest].map(ring)];
}

/** In the world. Empty for a collider that follows the node's geometry. */
export function colliderLines(node: SceneNode): Vector3[][] {
  const settings = settingsOf(node);
  const part = settings && primitiveOf(settings);
  if (!part) return [];
  const [centre, matrix] = [new Vector3(...part.centre), node.worldMatrix()];
  const lines = part.type === "box" ? boxLines(part.size) : roundLines(part, settings.isCentred);
  return lines.map((line) => line.map((point) => point.clone().add(centre).applyMatrix4(matrix)));
}
