import { Vector3 } from "three";
import { componentTypes, type Json, type JsonObject, own, type Vec3 } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import {
  type AssetReader,
  type ColliderPart,
  colliderSources,
  loadBlocks,
  meshSources,
  NO_PARTS,
} from "../../scene/index.ts";
import { Foliage, type Kind, readFoliage } from "./component.ts";
import { createPlant, type Plant } from "./plant-list.ts";
import { forEachPlant } from "./read-cells.ts";

export { Foliage } from "./component.ts";

/** A box turns with its instance. The round shapes stay upright, about the middle of where they would lean. */
function colliderOf({ collider: type, colliderRadius, colliderHeight }: Kind, plant: Plant): ColliderPart[] {
  const [radius, height] = [colliderRadius * plant.scale, colliderHeight * plant.scale];
  const at = (x: number, y: number, z: number): Vec3 =>
    new Vector3(x, y, z).applyQuaternion(plant.rotation).add(plant.position).toArray();
  if (type === "none") return [];
  if (type === "sphere") return [{ type, centre: at(0, radius, 0), radius }];
  if (type !== "box") {
    const whole = type === "capsule" ? Math.max(height, radius * 2) : height;
    return [{ type, centre: at(0, whole / 2, 0), radius, height: whole }];
  }
  const corner = (_: unknown, bits: number): Vec3 =>
    at(bits & 1 ? radius : -radius, bits & 2 ? height : 0, bits & 4 ? radius : -radius);
  return [{ type: "convex", points: Array.from({ length: 8 }, corner) }];
}

function collidersOfFoliage(stored: JsonObject, assets: AssetReader): ColliderPart[] {
  const { kinds, cells } = readFoliage(stored);
  const [parts, plant]: [ColliderPart[], Plant] = [[], createPlant()];
  if (Object.values(kinds).every(({ collider }) => collider === "none")) return parts;
  forEachPlant(assets, cells, (list, index) => {
    const kind = own(kinds, String(list.kindOf(index)));
    if (kind && kind.collider !== "none") parts.push(...colliderOf(kind, list.read(index, plant)));
  });
  return parts;
}

function madeFrom(stored: JsonObject): Json {
  const { kinds, cells } = readFoliage(stored);
  const solids = Object.entries(kinds)
    .filter(([, { collider }]) => collider !== "none")
    .map(([key, kind]) => [key, kind.collider, kind.colliderRadius, kind.colliderHeight]);
  return solids.length > 0 ? { solids, cells } : null;
}

export const foliageSchema = definePlugin({
  id: "foliage/schema",
  activate(context) {
    context.add(componentTypes, Foliage);
    // It has no parts, so that rays pass through it. Asking for the cells makes whoever needs them wait.
    context.add(meshSources, {
      component: Foliage.name,
      parts(stored, assets) {
        loadBlocks(assets, readFoliage(stored).cells);
        return NO_PARTS;
      },
    });
    context.add(colliderSources, { component: Foliage.name, madeFrom, colliders: collidersOfFoliage });
  },
});
