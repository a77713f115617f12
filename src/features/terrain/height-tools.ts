import { MathUtils } from "three";
import { field } from "../../document/index.ts";
import { hashOf, seededRandom } from "../../scene/index.ts";
import { defineBrushTool, type Stamp } from "../brush/commands.ts";
import { blurred, slide } from "./height-filters.ts";
import { fractalNoise } from "./noise.ts";
import { rainOn } from "./rain.ts";
import { HEIGHTS, HOLES } from "./sheet.ts";
import type { Patch } from "./sheet-draft.ts";
import { sheetStamper } from "./sheet-stamper.ts";
import { type Footprint, forSamplesIn, type Workpiece } from "./workpiece.ts";

/** What a stamp at full strength adds at its centre, as a share of the radius, so that hills keep their shape at any size. */
const RISE = 0.15;
const NO_FALLOFF = "The falloff curve is 0 wherever the brush met the terrain's samples";

/** Replaces each height under the brush. */
function reshape(
  patch: Patch,
  { area, weightAt }: Footprint,
  change: (height: number, weight: number, column: number, row: number) => number,
): void {
  forSamplesIn(area, (column, row) => {
    const [at, weight] = [patch.indexOf(column, row), weightAt(column, row)];
    if (weight > 0) patch.samples[at] = change(patch.samples[at] as number, weight, column, row);
  });
}

function weightsOver(patch: Patch, { weightAt }: Footprint): Float32Array {
  const weights = new Float32Array(patch.samples.length);
  forSamplesIn(patch.area, (column, row) => {
    weights[patch.indexOf(column, row)] = weightAt(column, row);
  });
  return weights;
}

export const sculpt = defineBrushTool({
  id: "sculpt",
  title: "Sculpt",
  icon: "terrain-sculpt",
  hint: "Raise the ground",
  invertedHint: "Lower it",
  begin: (start) =>
    sheetStamper(start, HEIGHTS, {
      apply(patch, footprint, { radius, invert }, { metres }) {
        const rise = ((invert ? -radius : radius) * RISE) / metres.y;
        reshape(patch, footprint, (height, weight) => height + rise * weight);
      },
      whyNothing: NO_FALLOFF,
    }),
});

function blurReach({ radius }: Stamp, { metres }: Workpiece): number {
  return Math.max(Math.round(radius / metres.x / 6), 1);
}

export const smooth = defineBrushTool({
  id: "smooth",
  stepNames: ["Smooth Terrain", "Sharpen Terrain"],
  title: "Smooth",
  icon: "terrain-smooth",
  hint: "Even out bumps",
  invertedHint: "Bring them out",
  begin: (start) =>
    sheetStamper(start, HEIGHTS, {
      margin: blurReach,
      apply(patch, footprint, stamp, piece) {
        const means = blurred(patch, blurReach(stamp, piece));
        // Sharpening feeds on itself, so it goes slowly.
        const rate = stamp.invert ? -0.25 : 1;
        reshape(patch, footprint, (height, weight, column, row) =>
          MathUtils.lerp(height, means[patch.indexOf(column, row)] as number, weight * rate),
        );
      },
      whyNothing: "The ground here is already smooth",
    }),
});

export const flatten = defineBrushTool({
  id: "flatten",
  title: "Flatten",
  icon: "terrain-flatten",
  hint: "Level the ground",
  options: {
    level: field.enum({
      values: ["pressed", "fixed"],
      tooltip: "The height where the stroke began, or a given one",
    }),
    height: field.number({ unit: "m", step: 0.05, shownWhen: { field: "level", values: ["fixed"] } }),
    direction: field.enum({ values: ["both", "raise", "lower"] }),
  },
  begin(start) {
    const { level, height: fixed, direction } = start.options;
    const point = level === "fixed" ? start.hit.point.clone().setY(fixed) : start.hit.point;
    const [least, most] = [direction === "raise" ? 0 : -Infinity, direction === "lower" ? 0 : Infinity];
    return sheetStamper(start, HEIGHTS, {
      apply(patch, footprint, _stamp, piece) {
        const target = piece.onGrid(point).y;
        // At twice the weight the middle of the brush is dead level in one pass.
        reshape(
          patch,
          footprint,
          (height, weight) =>
            height + MathUtils.clamp(target - height, least, most) * Math.min(weight * 2, 1),
        );
      },
      whyNothing:
        direction === "both" ? "The ground here is already level" : `There is nothing to ${direction} here`,
    });
  },
});

export const thermal = defineBrushTool({
  id: "thermal",
  stepNames: ["Thermal Erosion"],
  title: "Thermal Erosion",
  icon: "terrain-thermal",
  hint: "Let steep ground crumble and slide",
  options: {
    angle: field.number({
      default: 30,
      min: 0,
      max: 80,
      unit: "°",
      tooltip: "The steepest slope that stays put",
    }),
  },
  begin(start) {
    const { angle } = start.options;
    const slope = Math.tan(angle * MathUtils.DEG2RAD);
    return sheetStamper(start, HEIGHTS, {
      apply: (patch, footprint, _stamp, { metres }) =>
        slide(patch, weightsOver(patch, footprint), slope, metres),
      whyNothing: `Nothing here is steeper than ${angle}°`,
    });
  },
});

export const hydraulic = defineBrushTool({
  id: "hydraulic",
  stepNames: ["Hydraulic Erosion"],
  title: "Hydraulic Erosion",
  icon: "terrain-hydraulic",
  hint: "Let rain cut gullies and fill hollows",
  options: {
    rain: field.number({ default: 0.5, min: 0.05, max: 2, step: 0.01, tooltip: "Drops for each cell" }),
    capacity: field.number({
      default: 2,
      min: 0.1,
      max: 8,
      step: 0.05,
      tooltip: "How much soil a drop carries",
    }),
  },
  begin: (start) =>
    sheetStamper(start, HEIGHTS, {
      apply(patch, footprint, _stamp, { metres }) {
        const random = seededRandom(
          hashOf(Math.round(footprint.column * 64), Math.round(footprint.row * 64)),
        );
        rainOn(patch, weightsOver(patch, footprint), start.options, metres, random);
      },
      whyNothing: "Rain needs a slope to run down",
    }),
});

export const noise = defineBrushTool({
  id: "noise",
  stepNames: ["Add Noise", "Remove Noise"],
  title: "Noise",
  icon: "terrain-noise",
  hint: "Roughen the ground",
  invertedHint: "Take the same bumps away",
  options: {
    size: field.number({
      default: 8,
      min: 0.1,
      unit: "m",
      step: 0.1,
      tooltip: "The width of the largest bumps",
    }),
    seed: field.number({ integer: true, min: 0, max: 1e9, slider: false }),
  },
  begin: (start) =>
    sheetStamper(start, HEIGHTS, {
      apply(patch, footprint, { invert }, { metres }) {
        const { size, seed } = start.options;
        const rise = ((invert ? -size : size) * RISE) / metres.y;
        reshape(
          patch,
          footprint,
          (height, weight, column, row) =>
            height +
            rise * weight * fractalNoise((column * metres.x) / size, (row * metres.z) / size, seed * 4),
        );
      },
      whyNothing: NO_FALLOFF,
    }),
});

export const holes = defineBrushTool({
  id: "holes",
  stepNames: ["Cut Holes", "Refill Holes"],
  title: "Holes",
  icon: "terrain-holes",
  hint: "Cut holes",
  invertedHint: "Refill them",
  uses: "radius",
  begin: (start) =>
    sheetStamper(start, HOLES, {
      apply(patch, { area, distanceTo, ...centre }, { radius, invert }, { ground }) {
        forSamplesIn(area, (column, row) => {
          const isUnderCentre = column === Math.floor(centre.column) && row === Math.floor(centre.row);
          const isCell = column < ground.across && row < ground.down;
          if (isCell && (isUnderCentre || distanceTo(column + 0.5, row + 0.5) <= radius))
            patch.samples[patch.indexOf(column, row)] = invert ? 0 : 1;
        });
      },
      whyNothing: start.invert
        ? "There is no hole here to refill"
        : "This is a hole already: Shift refills it",
    }),
});
