import { Vector3 } from "three";
import { describeValue, type Vec3 } from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import type { VectorLike } from "./script-abilities.ts";

/** One number that is not finite would spread through the whole world, so it is stopped where it comes in. */
export function toVector(given: VectorLike, name: string): Vector3 {
  const {
    x,
    y,
    z = 0,
  } = (Array.isArray(given) ? { x: given[0], y: given[1], z: given[2] } : (given ?? {})) as Partial<Vector3>;
  if ([x, y, z].every(Number.isFinite)) return new Vector3(x, y, z);
  throw new UserError(
    `${name} must be finite numbers, not ${[x, y, z].map((part) => (typeof part === "number" ? part : describeValue(part))).join(", ")}.`,
  );
}

/** A vector whose changes are written back, so that `node.position.y += 1` does what it says. */
export function liveVector(value: Vec3, write: (value: Vector3) => void): Vector3 {
  return new Proxy(new Vector3(...value), {
    set(target, key, part) {
      if (Reflect.get(target, key) === part) return true;
      Reflect.set(target, key, part);
      write(target);
      return true;
    },
  });
}
