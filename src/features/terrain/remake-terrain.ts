import { MathUtils } from "three";
import type { Vec2 } from "../../document/index.ts";
import type { Editor, SceneEdit } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { Terrain } from "./component.ts";
import { layHeights, riseAbove, type TerrainRequest, USUAL_RELIEF } from "./create-terrain.ts";
import type { Ground } from "./ground.ts";
import { describeRange, rangeOf } from "./heightmap-file.ts";
import { forTilesIn, type Sheet, type SheetKind } from "./sheet.ts";
import { Patch, SheetDraft } from "./sheet-draft.ts";
import { requireGround } from "./terrain-targets.ts";
import { forSamplesIn, type Workpiece } from "./workpiece.ts";

type SheetName = SheetKind["field"];

function mixedAt(ground: Ground, sheet: Sheet, column: number, row: number, channel: number): number {
  const [left, top] = [
    Math.min(Math.floor(column), ground.across - 1),
    Math.min(Math.floor(row), ground.down - 1),
  ];
  const along = (line: number): number =>
    MathUtils.lerp(sheet.value(left, line, channel), sheet.value(left + 1, line, channel), column - left);
  return MathUtils.lerp(along(top), along(top + 1), row - top);
}

/** What a sample of the new grid takes from the old one. */
function samplerOf(
  name: SheetName,
  from: Ground,
  to: Ground,
): (column: number, row: number, channel: number) => number {
  const [perColumn, perRow] = [from.across / to.across, from.down / to.down];
  if (name === "holes")
    return (column, row) =>
      Number(from.isHole(Math.floor((column + 0.5) * perColumn), Math.floor((row + 0.5) * perRow)));
  // A weight is stored rounded down, so the shares never add up to more than the whole.
  const slack = name === "weights" ? 1e-6 : 0;
  return (column, row, channel) =>
    mixedAt(from, from[name], column * perColumn, row * perRow, channel) + slack;
}

function carryOver(edit: SceneEdit, id: string, name: SheetName, from: Ground, to: Ground): void {
  if (Object.keys(from.values[name]).length === 0) return;
  const [draft, sample, { kind }] = [new SheetDraft(to[name]), samplerOf(name, from, to), to[name]];
  forTilesIn(to.whole, (_column, _row, area) => {
    const patch = new Patch(area, kind);
    forSamplesIn(area, (column, row) => {
      for (let channel = 0; channel < kind.channels; channel++)
        patch.samples[patch.indexOf(column, row) * kind.channels + channel] = sample(column, row, channel);
    });
    draft.write(patch);
  });
  draft.flush(edit, id);
}

/** In proportion to the present ones, with `longer` along the longer side. */
export function cellsInProportion(present: Vec2, longer: number): Vec2 {
  const along = (count: number): number => Math.max(Math.round((count * longer) / Math.max(...present)), 1);
  return [along(present[0]), along(present[1])];
}

/** What black and white stand for in a map that says nothing of it: what an export of this terrain would give. */
function presentRange(ground: Ground): Vec2 {
  const { heights, values } = ground;
  const isBlank = heights.low === heights.high && values.heightRange[0] === values.heightRange[1];
  return isBlank ? [0, Math.max(...values.size) * USUAL_RELIEF] : rangeOf(ground);
}

/** Gives a terrain other cells, or a heightmap's heights. Its size, paint and holes stay. */
export function remakeTerrain(
  editor: Editor,
  { node, ground }: Workpiece,
  { map, cells: longer, height }: TerrainRequest,
): void {
  const cells: Vec2 = map
    ? [map.width - 1, map.height - 1]
    : cellsInProportion(ground.values.cells, longer ?? Math.max(ground.across, ground.down));
  const hasSameCells = cells[0] === ground.across && cells[1] === ground.down;
  if (hasSameCells && !map) throw new UserError(`"${node.label}" has ${cells.join(" × ")} cells already.`);
  if (ground.problem) throw new UserError(`${ground.problem} Until then, this terrain can't be remade.`);
  const resampled: SheetName[] = hasSameCells
    ? []
    : map
      ? ["weights", "holes"]
      : ["heights", "weights", "holes"];
  const edit = editor.beginEdit(map ? "Import Heightmap" : "Resample Terrain");
  const set = (name: string, value: Vec2 | Record<string, never>): void =>
    edit.set(node.id, `components.${Terrain.name}.${name}`, value);
  set("cells", cells);
  for (const name of new Set(["heights", ...resampled])) set(name, {});
  if (map) set("heightRange", height === undefined ? (map.range ?? presentRange(ground)) : [0, height]);
  const blank = requireGround(editor, editor.tab.scene.requireNode(node.id));
  for (const name of resampled) carryOver(edit, node.id, name, ground, blank);
  if (map) layHeights(editor, edit, node.id, map);
  edit.commit();
  if (!map) return;
  riseAbove(editor, node.id);
  editor.remarked.emit(describeRange(blank.values.heightRange));
}
