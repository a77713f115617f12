import { MathUtils, Vector2 } from "three";
import { field } from "../../document/index.ts";
import { defineBrushTool, type Stamp } from "../brush/commands.ts";
import type { Area } from "./sheet.ts";
import { type Patch, SheetDraft } from "./sheet-draft.ts";
import { beginWork } from "./sheet-stamper.ts";
import { forSamplesIn, type Workpiece } from "./workpiece.ts";

function joined(first: Area, second: Area): Area {
  return {
    left: Math.min(first.left, second.left),
    top: Math.min(first.top, second.top),
    right: Math.max(first.right, second.right),
    bottom: Math.max(first.bottom, second.bottom),
  };
}

function layRamp(patch: Patch, piece: Workpiece, first: Stamp, last: Stamp, shoulder: number): void {
  const [from, to] = [piece.onGrid(first.point), piece.onGrid(last.point)];
  const { metres } = piece;
  const way = new Vector2((to.x - from.x) * metres.x, (to.z - from.z) * metres.z);
  const offset = new Vector2();
  if (way.lengthSq() === 0) return;
  forSamplesIn(patch.area, (column, row) => {
    offset.set((column - from.x) * metres.x, (row - from.z) * metres.z);
    const share = MathUtils.clamp(offset.dot(way) / way.lengthSq(), 0, 1);
    const beside = offset.addScaledVector(way, -share).length();
    const weight = 1 - MathUtils.smoothstep(beside, last.radius * (1 - shoulder), last.radius);
    const at = patch.indexOf(column, row);
    if (weight > 0)
      patch.samples[at] = MathUtils.lerp(
        patch.samples[at] as number,
        MathUtils.lerp(from.y, to.y, share),
        weight,
      );
  });
}

export const ramp = defineBrushTool({
  id: "ramp",
  stepNames: ["Lay Ramp"],
  title: "Ramp",
  icon: "terrain-ramp",
  hint: "Drag from one end of an even slope to the other",
  uses: "radius",
  followsPointer: true,
  options: {
    shoulder: field.number({
      default: 0.5,
      min: 0,
      max: 1,
      step: 0.005,
      tooltip: "The share of its width that blends into the ground beside it",
    }),
  },
  begin(start) {
    const piece = beginWork(start);
    const draft = new SheetDraft(piece.ground.heights);
    let first: Stamp | undefined;
    let last: Stamp | undefined;
    let shown: Area | undefined;
    return {
      stamp(stamp) {
        first ??= stamp;
        last = stamp;
        return false;
      },
      // Each move lays the whole ramp anew, on the ground as it was.
      flush() {
        if (!first || !last) return false;
        const area = joined(
          piece.footprintOf({ ...first, radius: last.radius }).area,
          piece.footprintOf(last).area,
        );
        const patch = draft.read(joined(area, shown ?? area), { asItWas: true });
        layRamp(patch, piece, first, last, start.options.shoulder);
        shown = area;
        const hasChanged = draft.write(patch);
        draft.flush(start.edit, piece.node.id);
        return hasChanged;
      },
      surfaceAt: (ray) => piece.surfaceAt(ray),
      whyNothing: () =>
        first === last
          ? "A ramp needs two ends: drag from one to the other"
          : "The ground here is an even slope already",
    };
  },
});
