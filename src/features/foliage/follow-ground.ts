import { Box3, Matrix3, Matrix4, Vector3 } from "three";
import { type NodeRecord, own } from "../../document/index.ts";
import type { Amender, Amendment } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { type Area, type Ground, groundOf } from "../terrain/schema.ts";
import { Foliage, foliageOf, KINDS_PATH } from "./component.ts";
import { FoliageDraft, type Outcome } from "./foliage-draft.ts";
import type { Plant } from "./plant-list.ts";
import { tiltFor } from "./sites.ts";

/** In metres. An instance that is farther above or below a terrain belongs to another, or to none. */
const GRIP = 3;

interface Upheaval {
  readonly terrain: SceneNode;
  readonly before: Ground;
  readonly after: Ground;
}

function changedAreas({ before, after }: Upheaval): Area[] {
  const gridOf = ({ values }: Ground): string => `${values.size} ${values.cells}`;
  if (gridOf(before) !== gridOf(after)) return [before.whole];
  return [...after.heights.areasUnlike(before.heights), ...after.holes.areasUnlike(before.holes)];
}

function follow({ tab, edit }: Amendment, foliage: SceneNode, upheaval: Upheaval): void {
  const { terrain, before, after } = upheaval;
  const toFoliage = new Matrix4().multiplyMatrices(foliage.worldMatrix().invert(), terrain.worldMatrix());
  const [toTerrain, forNormals] = [toFoliage.clone().invert(), new Matrix3().getNormalMatrix(toFoliage)];
  const [{ kinds }, draft, point] = [foliageOf(foliage), new FoliageDraft(tab, foliage), new Vector3()];
  const move = (plant: Plant): Outcome => {
    const { x, y, z } = point.copy(plant.position).applyMatrix4(toTerrain);
    const above = y - before.heightAt(x, z);
    if (!plant.isOnTerrain || !before.covers(x, z) || Math.abs(above) > GRIP) return "keep";
    // A terrain that is stretched takes its instances along.
    const [newX, newZ] = [
      x * (after.bounds.max.x / before.bounds.max.x),
      z * (after.bounds.max.z / before.bounds.max.z),
    ];
    if (after.isHoleAt(newX, newZ) && !before.isHoleAt(x, z)) return "remove";
    const [oldNormal, newNormal] = [before.normalAt(x, z), after.normalAt(newX, newZ)];
    point.set(newX, after.heightAt(newX, newZ) + above, newZ);
    if (point.distanceToSquared({ x, y, z }) < 1e-12 && oldNormal.equals(newNormal)) return "keep";
    plant.position.copy(point.applyMatrix4(toFoliage));
    const kind = own(kinds, String(plant.kind));
    if (!kind?.alignment) return "changed";
    const upright = tiltFor(kind, oldNormal.applyNormalMatrix(forNormals)).invert();
    plant.rotation.premultiply(upright).premultiply(tiltFor(kind, newNormal.applyNormalMatrix(forNormals)));
    return "changed";
  };
  const plots = changedAreas(upheaval).map(({ left, top, right, bottom }) =>
    new Box3(
      new Vector3(before.xOf(left - 2), before.bounds.min.y - GRIP, before.zOf(top - 2)),
      new Vector3(before.xOf(right + 2), before.bounds.max.y + GRIP, before.zOf(bottom + 2)),
    ).applyMatrix4(toFoliage),
  );
  draft.revise(
    plots.flatMap((plot) => draft.placesIn(plot)),
    move,
  );
  draft.flush(edit);
}

/** A layer filter goes by name, so it follows a layer that is renamed. */
function followNames({ edit }: Amendment, foliage: SceneNode, { before, after }: Upheaval): void {
  const [old, now] = [
    before.values.layers.map(({ name }) => name),
    after.values.layers.map(({ name }) => name),
  ];
  if (old.length !== now.length) return;
  const renamed = (name: string): string => (now.includes(name) ? name : (now[old.indexOf(name)] ?? name));
  for (const [key, { layers }] of Object.entries(foliageOf(foliage).kinds))
    if (layers.some((name) => renamed(name) !== name))
      edit.set(foliage.id, `${KINDS_PATH}.${key}.layers`, layers.map(renamed));
}

export const groundFollower: Amender = {
  id: "foliage",
  amend(step) {
    const { scene } = step.tab;
    const all = scene.withComponent(Foliage.name);
    if (all.size === 0) return;
    const groundIn = (record: NodeRecord | undefined): Ground | undefined =>
      record && groundOf({ record }, scene.assets);
    // A step that changes both, as a merge does, has placed the instances itself.
    const isUntouched = (node: SceneNode): boolean =>
      step.nodes.every(
        ({ before, after }) => after?.id !== node.id || before?.components === after.components,
      );
    for (const change of step.nodes) {
      const [before, after] = [groundIn(change.before), groundIn(change.after)];
      if (!before || !after || before === after) continue;
      const upheaval = { terrain: scene.requireNode(change.after?.id ?? ""), before, after };
      for (const foliage of [...all].filter(isUntouched)) {
        follow(step, foliage, upheaval);
        followNames(step, foliage, upheaval);
      }
    }
  },
};
