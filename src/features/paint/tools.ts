import type { Editor } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { type BrushTool, defineBrushTool, type Stamp, type Stamper } from "../brush/commands.ts";
import { ImageAsset } from "../images/schema.ts";
import type { Spot } from "./canvas.ts";
import { isEmptyGrid, PAINT_PATH, paintOf } from "./component.ts";
import { Easel, type PaintStart } from "./easel.ts";
import { type Ink, inkOf } from "./ink.ts";
import { PAINT_OPTIONS, type PaintOptions } from "./options.ts";

const BARE = [0, 0, 0, 0];
const NO_VERTEX = "No vertex is under the brush: make it larger, cut more edges, or paint on the texture";

/** The mode's panel shows them once for all tools. */
const options = Object.fromEntries(
  Object.entries(PAINT_OPTIONS).map(([name, spec]) => [name, { ...spec, hidden: true }]),
) as typeof PAINT_OPTIONS;

function load({ tab }: Editor, { image }: PaintOptions): void {
  if (image) tab.scene.assets.stateOf(ImageAsset, image);
}

function moveTowards({ values, at }: Spot, goal: readonly number[], share: number): boolean {
  for (let channel = 0; channel < 4; channel++)
    (values[at + channel] as number) +=
      ((goal[channel] as number) - (values[at + channel] as number)) * share;
  return share > 0;
}

const opaque = [0, 0, 0, 255];

function lay(spot: Spot, ink: Ink, share: number): boolean {
  const color = ink(spot);
  for (let channel = 0; channel < 3; channel++) opaque[channel] = color[channel] as number;
  return moveTowards(spot, opaque, share * color[3]);
}

function fieldOf({ layer }: PaintOptions): "texels" | "vertices" {
  return layer === "texture" ? "texels" : "vertices";
}

function hasPaint(node: SceneNode, chosen: PaintOptions): boolean {
  return !isEmptyGrid(paintOf(node)[fieldOf(chosen)]);
}

function noPaint({ layer }: PaintOptions, where: string): string {
  return layer === "texture" ? `There is no texture paint ${where}` : `There are no vertex colors ${where}`;
}

/** Paints, or erases while `erases` says so. */
function painter(start: PaintStart, erases: (stamp: Pick<Stamp, "invert">) => boolean): Stamper {
  const easel = new Easel(start);
  let ink: Ink | undefined;
  return {
    stamp(stamp) {
      if (erases(stamp)) {
        const isPainted = (node: SceneNode): boolean => hasPaint(node, start.options);
        easel.under(stamp, (spot, weight) => moveTowards(spot, BARE, weight * stamp.strength), isPainted);
        return false;
      }
      ink ??= inkOf(start.editor, start.options);
      easel.under(stamp, (spot, weight) => lay(spot, ink as Ink, weight * stamp.strength));
      return false;
    },
    flush: easel.flush,
    whyNothing() {
      if (erases(start)) return noPaint(start.options, "under the brush");
      if (easel.hasReached) return "It has this color already";
      return start.options.layer === "vertices" ? NO_VERTEX : "The brush is smaller than a texel here";
    },
  };
}

export const paint = defineBrushTool({
  id: "paint",
  title: "Brush",
  icon: "paint-brush",
  hint: "Paint",
  invertedHint: "Erase",
  options,
  load,
  begin: (start) => painter(start, ({ invert }) => invert),
});

export const erase = defineBrushTool({
  id: "erase",
  title: "Erase",
  icon: "paint-erase",
  hint: "Erase",
  invertedHint: "Paint",
  options,
  load,
  begin: (start) => painter(start, ({ invert }) => !invert),
});

/** It also takes what shows nowhere at present, and needs no side file to be readable. */
function strip({ edit, options: chosen }: PaintStart, node: SceneNode): boolean {
  if (!hasPaint(node, chosen)) return false;
  const other = chosen.layer === "texture" ? "vertices" : "texels";
  if (isEmptyGrid(paintOf(node)[other])) edit.set(node.id, PAINT_PATH, null);
  else edit.set(node.id, `${PAINT_PATH}.${fieldOf(chosen)}`, {});
  return true;
}

export const fill = defineBrushTool({
  id: "fill",
  title: "Fill",
  icon: "paint-fill",
  hint: "Paint a whole node",
  invertedHint: "Take its paint off",
  uses: "nothing",
  followsPointer: true,
  options,
  load,
  begin(start) {
    const [easel, done] = [new Easel(start), new Set<SceneNode>()];
    const ink = start.invert ? undefined : inkOf(start.editor, start.options);
    const { label } = start.hit.node;
    return {
      stamp({ node }) {
        if (done.has(node) || (start.options.oneNode && node !== start.hit.node)) return false;
        done.add(node);
        if (!ink) return strip(start, node);
        easel.canvasOf(node).visit(undefined, (spot) => lay(spot, ink, 1));
        return false;
      },
      flush: easel.flush,
      whyNothing: () => (ink ? `"${label}" has this color already` : noPaint(start.options, `on "${label}"`)),
    };
  },
});

/** The mean of the values under the brush. Undefined if it meets no spot. */
function meanUnder(easel: Easel, stamp: Stamp, accept?: (node: SceneNode) => boolean): number[] | undefined {
  const sums = [0, 0, 0, 0];
  let total = 0;
  const add = ({ values, at }: Spot, weight: number): boolean => {
    for (let channel = 0; channel < 4; channel++)
      (sums[channel] as number) += (values[at + channel] as number) * weight;
    total += weight;
    return false;
  };
  easel.under(stamp, add, accept);
  return total > 0 ? sums.map((sum) => sum / total) : undefined;
}

export const blend = defineBrushTool({
  id: "blend",
  title: "Blend",
  icon: "paint-blend",
  hint: "Mix the paint under the brush",
  options,
  begin(start) {
    const easel = new Easel(start);
    const isPainted = (node: SceneNode): boolean => hasPaint(node, start.options);
    let hasMetPaint = false;
    return {
      stamp(stamp) {
        const mean = meanUnder(easel, stamp, isPainted);
        if (!mean?.[3]) return false;
        hasMetPaint = true;
        easel.under(stamp, (spot, weight) => moveTowards(spot, mean, weight * stamp.strength), isPainted);
        return false;
      },
      flush: easel.flush,
      whyNothing: () =>
        hasMetPaint ? "The paint here is even already" : noPaint(start.options, "under the brush"),
    };
  },
});

/** The colour of the painted spot that counts most: the nearest to the middle of the brush, if it is not faint. */
function colorUnder(start: PaintStart, stamp: Stamp): string | undefined {
  let [most, color]: [number, string | undefined] = [0, undefined];
  const consider = ({ values, at, point }: Spot): boolean => {
    const alpha = values[at + 3] as number;
    const score = alpha / (point.distanceTo(stamp.point) + 1e-3);
    if (score <= most) return false;
    const bytes = Array.from(values.subarray(at, at + 3), (value) => Math.round((value / alpha) * 255));
    [most, color] = [score, `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`];
    return false;
  };
  new Easel(start).under(stamp, consider, (node) => node === stamp.node && hasPaint(node, start.options));
  return color;
}

/** It changes nothing in the scene, so what it has to say is said as the reason for that. */
export function pickTool(choose: (editor: Editor, color: string) => void): BrushTool {
  return defineBrushTool({
    id: "pick",
    title: "Pick Color",
    icon: "paint-pick",
    hint: "Take the color of the nearest paint",
    uses: "radius",
    followsPointer: true,
    options,
    begin(start) {
      let picked: string | undefined;
      return {
        stamp(stamp) {
          picked = colorUnder(start, stamp) ?? picked;
          if (picked) choose(start.editor, picked);
          return false;
        },
        whyNothing: () => (picked ? `Picked ${picked}` : noPaint(start.options, "under the brush")),
      };
    },
  });
}
