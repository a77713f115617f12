import { Box3, Vector3 } from "three";
import { field } from "../../document/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { hashOf, hashToUnit } from "../../scene/index.ts";
import { defineBrushTool, type Stamp, type Stamper, type StrokeStart } from "../brush/commands.ts";
import { plotAround } from "./foliage-draft.ts";
import {
  chosenKindOf,
  type NumberedKind,
  requireFoliage,
  whyNoneTicked,
  whyNoPalette,
} from "./foliage-targets.ts";
import type { Plant } from "./plant-list.ts";
import { LUCK, plantAt, rotationFor, type Site, scaleFor, UP } from "./sites.ts";
import { type Field, facingOf, Sower } from "./sower.ts";

const NONE_HERE = "There is no instance of a ticked entry under the brush";
/** In metres. An instance that is nearer than this to a surface stands on it. */
const FOOTING = 0.5;

const SOWING_OPTIONS = {
  surfaces: field.flags({ values: ["terrain", "meshes"], default: ["terrain", "meshes"], label: "Grow On" }),
  seed: field.number({
    integer: true,
    min: 0,
    max: 1e9,
    slider: false,
    tooltip: "Another gives another pattern",
  }),
};

function stamperOver(
  { editor, edit, options }: StrokeStart,
  make: (sower: Sower) => Pick<Stamper, "stamp" | "whyNothing">,
): Stamper {
  const sower = new Sower(editor.tab, requireFoliage(editor), Number(options.seed ?? 0));
  return { ...make(sower), flush: () => void sower.draft.flush(edit) };
}

/** The brush's strength at a point of the foliage node's space. */
function weigher({ sites }: Sower, stamp: Stamp): (point: Vector3) => number {
  const { position } = sites.at(stamp);
  return (point) => stamp.strength * stamp.falloff(point.distanceTo(position) / sites.perMetre);
}

function fieldUnder(sower: Sower, stamp: Stamp, accepts: (site: Site) => boolean): Field {
  const { sites } = sower;
  const centre = sites.at(stamp);
  const [facing, radius] = [facingOf(centre), stamp.radius * sites.perMetre];
  const inward = facing.outward.clone().negate();
  // Rays start below the ceiling, if there is one, or a room's floor would be painted on its roof.
  const above = sites.along(centre.position.clone().addScaledVector(facing.outward, 0.01), facing.outward);
  const headroom = Math.min(radius * 2, (above?.position.distanceTo(centre.position) ?? Infinity) - 0.005);
  return {
    bounds: new Box3().setFromCenterAndSize(centre.position, new Vector3().setScalar(radius * 2)),
    facing,
    weightAt: weigher(sower, stamp),
    siteAt(spot) {
      const site = sites.along(spot.clone().addScaledVector(facing.outward, headroom), inward);
      return site && site.position.distanceTo(spot) <= radius * 2 && accepts(site) ? site : undefined;
    },
  };
}

/** Visits the instances of the ticked entries that the brush takes, of which there are more the stronger it is. */
function reviseUnder(
  sower: Sower,
  stamp: Stamp,
  visit: (plant: Plant, kind: NumberedKind) => "keep" | "changed" | "remove",
): boolean {
  const { position } = sower.sites.at(stamp);
  const [weightAt, radius] = [weigher(sower, stamp), stamp.radius * sower.sites.perMetre];
  const onMap = new Vector3();
  const count = sower.draft.revise(plotAround(position, radius), (plant) => {
    const kind = sower.kinds.get(plant.kind);
    if (!kind?.enabled || Math.abs(plant.position.y - position.y) > radius * 2) return "keep";
    // A terrain is sown on the map, and what a stamp can plant, the same stamp must reach.
    const place = plant.isOnTerrain ? onMap.copy(plant.position).setY(position.y) : plant.position;
    return hashToUnit(plant.seed, LUCK.rank) < weightAt(place) ? visit(plant, kind) : "keep";
  });
  return count > 0;
}

function sowingStamper(start: StrokeStart<typeof SOWING_OPTIONS>, isErasing: boolean): Stamper {
  const { surfaces = [] } = start.options;
  const accepts = ({ isOnTerrain }: Site): boolean => surfaces.includes(isOnTerrain ? "terrain" : "meshes");
  return stamperOver(start as StrokeStart, (sower) => ({
    stamp: (stamp) =>
      stamp.invert === isErasing
        ? sower.sow(fieldUnder(sower, stamp, accepts)) > 0
        : reviseUnder(sower, stamp, () => "remove"),
    whyNothing() {
      if (start.invert !== isErasing) return NONE_HERE;
      return accepts(sower.sites.at(start.hit))
        ? sower.whyNothing
        : "Grow On leaves out this kind of surface";
    },
  }));
}

export const paint = defineBrushTool({
  id: "paint",
  stepNames: ["Paint Foliage", "Erase Foliage"],
  title: "Paint",
  icon: "foliage-paint",
  hint: "Scatter the ticked entries",
  invertedHint: "Erase them",
  options: SOWING_OPTIONS,
  whyNot: whyNoneTicked,
  begin: (start) => sowingStamper(start, false),
});

export const erase = defineBrushTool({
  id: "erase",
  stepNames: ["Erase Foliage", "Paint Foliage"],
  title: "Erase",
  icon: "foliage-erase",
  hint: "Erase the ticked entries, or with less strength thin them",
  invertedHint: "Scatter them",
  options: {
    surfaces: { ...SOWING_OPTIONS.surfaces, hidden: true },
    seed: { ...SOWING_OPTIONS.seed, hidden: true },
  },
  whyNot: whyNoneTicked,
  begin: (start) => sowingStamper(start, true),
});

export const single = defineBrushTool({
  id: "single",
  stepNames: ["Place Foliage"],
  title: "Single",
  icon: "foliage-single",
  hint: "Place one of the chosen entry, whatever its filters",
  uses: "nothing",
  followsPointer: true,
  options: { kind: field.number({ integer: true, min: 0, hidden: true }) },
  whyNot: whyNoPalette,
  begin: (start) =>
    stamperOver(start as StrokeStart, ({ draft, sites, kinds }) => {
      const kind = kinds.get(start.options.kind) ?? (chosenKindOf(start.editor) as NumberedKind);
      const { x, y, z } = start.hit.point.clone().multiplyScalar(1024).round();
      const here = plotAround(sites.at(start.hit).position, 0.01);
      let seed = hashOf(hashOf(x, y, z), kind.number);
      while (draft.some(here, (plants, index) => plants.seedOf(index) === seed)) seed = hashOf(seed, 1);
      let last: Vector3 | undefined;
      return {
        // Until the button is let go, it follows the pointer.
        stamp(stamp) {
          if (last)
            draft.revise(plotAround(last, 0.01), (plant) => (plant.seed === seed ? "remove" : "keep"));
          const plant = plantAt(kind, kind.number, seed, sites.at(stamp));
          last = plant.position;
          draft.add(plant);
          return true;
        },
        whyNothing: () => "",
      };
    }),
});

function fieldOn(sower: Sower, pressed: Site): Field {
  const { sites } = sower;
  const [facing, { node }] = [facingOf(pressed), pressed.hit];
  const inward = facing.outward.clone().negate();
  const bounds = node.worldBounds().applyMatrix4(sites.toLocal);
  const reach = Math.abs(bounds.getSize(new Vector3()).dot(inward)) / 2 + 1;
  return {
    bounds,
    facing,
    weightAt: () => 1,
    siteAt(spot) {
      const origin = spot.clone().addScaledVector(facing.outward, reach);
      const site = sites.along(origin, inward, node);
      // What stands on a terrain keeps it bare. A mesh may be a floor under a roof.
      if (!site?.isOnTerrain) return site;
      return sites.isCovered(site) ? undefined : site;
    },
  };
}

function clearSurface({ draft, sites, kinds }: Sower, node: SceneNode): boolean {
  const bounds = node.worldBounds().applyMatrix4(sites.toLocal).expandByScalar(FOOTING);
  const removed = draft.revise(bounds, (plant) => {
    if (!kinds.get(plant.kind)?.enabled || !bounds.containsPoint(plant.position)) return "keep";
    return footingOf(sites, plant, node) ? "remove" : "keep";
  });
  return removed > 0;
}

/** The surface that an instance stands on: below it, or else to one of its sides. */
function footingOf(sites: Sower["sites"], { position, rotation }: Plant, only?: SceneNode): Site | undefined {
  const sides = [0, 2, 1].flatMap((axis) => [1, -1].map((sign) => new Vector3().setComponent(axis, sign)));
  for (const outward of [UP.clone().applyQuaternion(rotation), UP, ...sides]) {
    const site = sites.along(
      position.clone().addScaledVector(outward, FOOTING),
      outward.clone().negate(),
      only,
    );
    if (site && site.position.distanceTo(position) < FOOTING * 0.99) return site;
  }
  return undefined;
}

export const fill = defineBrushTool({
  id: "fill",
  stepNames: ["Fill Foliage", "Clear Foliage"],
  title: "Fill",
  icon: "foliage-fill",
  hint: "Cover a whole terrain, or one side of a mesh",
  invertedHint: "Clear it",
  uses: "nothing",
  options: { seed: SOWING_OPTIONS.seed },
  whyNot: whyNoneTicked,
  begin: (start) =>
    stamperOver(start as StrokeStart, (sower) => {
      let isDone = false;
      return {
        stamp(stamp) {
          if (isDone) return false;
          isDone = true;
          return stamp.invert
            ? clearSurface(sower, stamp.node)
            : sower.sow(fieldOn(sower, sower.sites.at(stamp))) > 0;
        },
        whyNothing: () =>
          start.invert ? `"${start.hit.node.label}" has no instance of a ticked entry` : sower.whyNothing,
      };
    }),
});

export const reapply = defineBrushTool({
  id: "reapply",
  title: "Reapply",
  icon: "foliage-reapply",
  hint: "Give instances their entry's present settings",
  options: {
    settings: field.flags({
      values: ["scale", "rotation", "filters"],
      default: ["scale", "rotation", "filters"],
      tooltip: "Filters removes the instances that no longer pass them",
    }),
  },
  whyNot: whyNoneTicked,
  begin: (start) =>
    stamperOver(start as StrokeStart, (sower) => {
      const { settings } = start.options;
      const seen = new Set<number>();
      const renew = (plant: Plant, kind: NumberedKind): "keep" | "changed" | "remove" => {
        if (seen.has(plant.seed)) return "keep";
        seen.add(plant.seed);
        const site = footingOf(sower.sites, plant);
        const luck = hashToUnit(plant.seed, LUCK.layer);
        if (settings.includes("filters") && site && sower.sites.refusal(kind, site, luck)) return "remove";
        const scale = settings.includes("scale") ? Math.fround(scaleFor(kind, plant.seed)) : plant.scale;
        const rotation = settings.includes("rotation")
          ? rotationFor(kind, plant.seed, site?.normal ?? UP)
          : plant.rotation;
        if (scale === plant.scale && rotation.angleTo(plant.rotation) < 1e-3) return "keep";
        plant.scale = scale;
        plant.rotation.copy(rotation);
        return "changed";
      };
      return {
        stamp: (stamp) => reviseUnder(sower, stamp, renew),
        whyNothing: () => (seen.size > 0 ? "These instances already have their entry's settings" : NONE_HERE),
      };
    }),
});
