import { type BufferGeometry, PlaneGeometry } from "three";
import { componentTypes, readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { colliderSources, type MeshPart, meshSources, NO_PARTS } from "../../scene/index.ts";
import { textureSchema } from "../textures/schema.ts";
import { Terrain } from "./component.ts";
import { type Ground, readGround } from "./ground.ts";
import { collidersOfGround } from "./ground-colliders.ts";
import { raycastGround } from "./ground-rays.ts";

export { Terrain } from "./component.ts";
export { type Ground, groundOf } from "./ground.ts";
export type { Area } from "./sheet.ts";

const LIKENESS_CELLS = 64;

function likenessOf(ground: Ground): BufferGeometry {
  const [across, down] = [Math.min(ground.across, LIKENESS_CELLS), Math.min(ground.down, LIKENESS_CELLS)];
  const geometry = new PlaneGeometry(...ground.values.size, across, down).rotateX(-Math.PI / 2);
  const positions = geometry.getAttribute("position");
  for (let index = 0; index < positions.count; index++)
    positions.setY(index, ground.heightAt(positions.getX(index), positions.getZ(index)));
  geometry.computeVertexNormals();
  return geometry;
}

function partOf(ground: Ground): MeshPart {
  let likeness: BufferGeometry | undefined;
  return {
    get geometry() {
      likeness ??= likenessOf(ground);
      return likeness;
    },
    material: null,
    bulk: { bounds: ground.bounds, raycast: (ray) => raycastGround(ground, ray) },
  };
}

export const terrainSchema = definePlugin({
  id: "terrain/schema",
  requires: [textureSchema.id],
  activate(context) {
    context.add(componentTypes, Terrain);
    context.add(meshSources, {
      component: Terrain.name,
      parts(stored, assets) {
        const ground = readGround(stored, assets);
        return ground ? [partOf(ground)] : NO_PARTS;
      },
    });
    context.add(colliderSources, {
      component: Terrain.name,
      madeFrom(stored) {
        const { collide, size, cells, heights, holes } = readValues(Terrain, stored);
        return collide ? { size, cells, heights, holes } : null;
      },
      colliders(stored, assets) {
        const ground = readGround(stored, assets);
        return ground?.values.collide ? collidersOfGround(ground) : [];
      },
    });
  },
});
