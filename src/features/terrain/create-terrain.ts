import { MathUtils } from "three";
import { defaultsOf, type Vec2 } from "../../document/index.ts";
import type { Editor, SceneEdit } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { LAYER_FIELDS, type Layer, MOST_CELLS, Terrain } from "./component.ts";
import { type Heightmap, heightOfLevel } from "./heightmap-file.ts";
import { Patch, SheetDraft } from "./sheet-draft.ts";
import { requireGround } from "./terrain-targets.ts";

/** New layers take these in turn, so that there is something to paint with before any texture is imported. */
export const STOCK_LAYERS: readonly Layer[] = [
  ["Grass", "#6d9150"],
  ["Dirt", "#8b6e4e"],
  ["Rock", "#83817d"],
  ["Sand", "#cdbc8c"],
  ["Snow", "#e9eef2"],
  ["Moss", "#46663a"],
  ["Clay", "#a9623f"],
  ["Gravel", "#a39c90"],
  ["Mud", "#54422f"],
].map(([name = "", color = ""]) => ({ ...defaultsOf(LAYER_FIELDS), name, color }));

const FIRST_LAYERS = 4;
const DEFAULT_SIZE = 128;
const FEWEST_CELLS = 64;
/** The height of white, as a share of the terrain's length, where nobody gives one. */
export const USUAL_RELIEF = 1 / 8;

export interface TerrainRequest {
  /** The longer side, in metres. */
  readonly size?: number | undefined;
  readonly cells?: number | undefined;
  readonly map?: Heightmap | undefined;
  /** That of white in the map. */
  readonly height?: number | undefined;
}

/** A cell a metre, unless that gives too few to sculpt or more than there may be. */
function usualCellsFor(size: number): number {
  return MathUtils.clamp(Math.round(size), FEWEST_CELLS, MOST_CELLS);
}

/** A metre a pixel, unless that is too small to walk about on. */
export function usualSizeFor({ width, height }: Heightmap): number {
  return Math.max(width - 1, height - 1, FEWEST_CELLS);
}

function measuresOf({ size, cells, map, height }: TerrainRequest): {
  size: Vec2;
  cells: Vec2;
  heightRange: Vec2;
} {
  if (!map) {
    const [side, count] = [size ?? DEFAULT_SIZE, cells ?? usualCellsFor(size ?? DEFAULT_SIZE)];
    return { size: [side, side], cells: [count, count], heightRange: [0, 0] };
  }
  const [across, down] = [map.width - 1, map.height - 1];
  const longer = size ?? usualSizeFor(map);
  const along = (count: number): number => Math.max((longer * count) / Math.max(across, down), 1);
  return {
    size: [along(across), along(down)],
    cells: [across, down],
    heightRange: height === undefined ? (map.range ?? [0, longer * USUAL_RELIEF]) : [0, height],
  };
}

export function layHeights(editor: Editor, edit: SceneEdit, id: string, { levels }: Heightmap): void {
  const { heights, whole, values } = requireGround(editor, editor.tab.scene.requireNode(id));
  const [draft, patch] = [new SheetDraft(heights), new Patch(whole, heights.kind)];
  levels.forEach((level, at) => {
    patch.samples[at] = heightOfLevel(level, values.heightRange);
  });
  draft.write(patch);
  draft.flush(edit, id);
}

export function frameTerrain({ tab: { camera, scene } }: Editor, id: string): void {
  camera.set(camera.framing(scene.requireNode(id).worldBounds()));
}

/** A terrain can't be seen from below, so a view that new heights may have buried backs away from them. */
export function riseAbove(editor: Editor, id: string): void {
  const { camera, scene } = editor.tab;
  if (camera.eye.y < scene.requireNode(id).worldBounds().max.y) frameTerrain(editor, id);
}

/** Gives the new node's id. */
export function createTerrain(editor: Editor, request: TerrainRequest): string {
  if (editor.tab.scene.is2d) throw new UserError("A 2D scene can have no terrain.");
  const edit = editor.beginEdit("Create Terrain");
  const values = { ...measuresOf(request), layers: STOCK_LAYERS.slice(0, FIRST_LAYERS) };
  const id = edit.add({ name: Terrain.title, components: { [Terrain.name]: values } });
  if (request.map) layHeights(editor, edit, id, request.map);
  edit.select([id]);
  edit.commit();
  if (request.map) riseAbove(editor, id);
  return id;
}
