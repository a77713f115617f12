import type { Fields } from "../../document/index.ts";
import type { Stamp, Stamper, StrokeStart } from "../brush/commands.ts";
import type { SheetKind } from "./sheet.ts";
import { type Patch, SheetDraft } from "./sheet-draft.ts";
import { lastTerrain, requireGround } from "./terrain-targets.ts";
import { type Footprint, Workpiece } from "./workpiece.ts";

export interface SheetWork {
  /** The samples beyond the brush that it reads. */
  margin?(stamp: Stamp, piece: Workpiece): number;
  apply(patch: Patch, footprint: Footprint, stamp: Stamp, piece: Workpiece): void;
  readonly whyNothing: string;
}

export function beginWork({ editor, hit }: StrokeStart<Fields>): Workpiece {
  editor.service(lastTerrain).set(hit.node.id);
  return new Workpiece(hit.node, requireGround(editor, hit.node));
}

/** A stroke that changes one sheet. It aims at the ground as it was, or a rising hill would pull it to the viewer. */
export function sheetStamper(start: StrokeStart<Fields>, kind: SheetKind, work: SheetWork): Stamper {
  const piece = beginWork(start);
  const draft = new SheetDraft(piece.ground[kind.field]);
  const cell = Math.max(piece.metres.x, piece.metres.z);
  let widest = 0;
  return {
    stamp(stamp) {
      const footprint = piece.footprintOf(stamp);
      const patch = draft.read(piece.ground.around(footprint.area, work.margin?.(stamp, piece)));
      widest = Math.max(widest, stamp.radius);
      work.apply(patch, footprint, stamp, piece);
      return draft.write(patch);
    },
    flush: () => draft.flush(start.edit, piece.node.id),
    surfaceAt: (ray) => piece.surfaceAt(ray),
    whyNothing: () =>
      widest < cell * Math.SQRT1_2
        ? `The brush fell between the terrain's samples, which are ${Number(cell.toPrecision(3))} m apart`
        : work.whyNothing,
  };
}
