import { Box2, type Box3, type Sphere, Triangle, Vector2 } from "three";
import { blockAt, blocksOf, jsonEqual, type Vec3 } from "../../document/index.ts";
import { requireBlock, type SceneEdit, type SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { columnsOf, type SceneNode } from "../../scene/index.ts";
import { Canvas, type Visit } from "./canvas.ts";
import { isEmptyGrid, misfitError, PAINT_PATH, paintOf } from "./component.ts";
import {
  areaOf,
  type Frame,
  keyOf,
  MARGIN,
  type Projection,
  placeOf,
  projectionOf,
  TILE_SIDE,
  TILE_STEP,
  type Tile,
  tilesIn,
} from "./projection.ts";
import { triangleAt } from "./surface.ts";
import { isTileBlock } from "./tile-block.ts";
import { TileDraft } from "./tile-draft.ts";
import { type Layer, layersOf, NO_TRIANGLE } from "./tile-layers.ts";
import { writePaint } from "./write-paint.ts";

/** For one node. It bounds the memory that a stroke can ask for, and the layers of an array texture. */
const MOST_TILES = 512;

/** A node's first paint has `detail` texels for each metre of the world, however the node is scaled. */
function frameOf(node: SceneNode, detail: number): Frame {
  const values = paintOf(node);
  if (!isEmptyGrid(values.texels)) return values;
  const density = columnsOf(node.worldMatrix()).map((axis) =>
    Number((axis.length() * detail).toPrecision(4)),
  );
  return { density: density as unknown as Vec3, shift: [0, 0, 0] };
}

export class TextureCanvas extends Canvas {
  private readonly projection: Projection;
  private readonly drafts = new Map<string, TileDraft>();

  constructor(tab: SceneTab, node: SceneNode, detail: number) {
    super(tab, node);
    this.projection = projectionOf(node, frameOf(node, detail));
  }

  visit(ball: Sphere | undefined, visit: Visit): void {
    const box = this.boxAround(ball);
    for (const tile of this.tilesNear(box)) {
      const draft = this.draftOf(tile);
      const area = areaOf(tile);
      if (box) area.intersect(this.shadowOf(box, tile.side));
      for (const layer of draft.surface.layers.keys()) this.visitLayer(draft, layer, area, visit);
    }
  }

  flush(edit: SceneEdit): boolean {
    const { node } = this;
    const changed = [...this.drafts.values()].filter((draft) => draft.settle());
    if (changed.length === 0) return false;
    const blocks = changed.map((draft) => ({ ...placeOf(draft.tile), bytes: draft.toBlock() }));
    writePaint(edit, node, "texels", blocks);
    const values = paintOf(node);
    if (blocksOf(values.texels).length > MOST_TILES) throw this.tooLarge();
    for (const [name, value] of Object.entries(this.projection.frame))
      if (!isEmptyGrid(values.texels) && !jsonEqual(values[name as keyof Frame], value))
        edit.set(node.id, `${PAINT_PATH}.${name}`, value);
    return true;
  }

  private tooLarge(): UserError {
    return new UserError(
      `"${this.node.label}" would need over ${MOST_TILES} tiles of texture paint. Paint less of it, split it up, or clear it and choose a lower Detail.`,
    );
  }

  /** A box of the node's space, on one side. */
  private shadowOf({ min, max }: Box3, side: number): Box2 {
    const [from, to] = [min, max].map((point) =>
      new Vector2().copy(this.projection.project(side, point.clone())),
    );
    return new Box2(from, to).expandByScalar(MARGIN);
  }

  private tilesNear(box: Box3 | undefined): Iterable<Tile> {
    const { projection } = this;
    const [tiles, triangle, bounds] = [new Map<string, Tile>(), new Triangle(), new Box2()];
    for (let index = 0; index < projection.surface.count; index++) {
      const side = projection.sideOf(index);
      if (
        side < 0 ||
        box?.intersectsTriangle(triangleAt(projection.surface.positions, index, triangle)) === false
      )
        continue;
      projection.boundsOf(index, bounds);
      if (box) bounds.intersect(this.shadowOf(box, side));
      for (const tile of tilesIn(side, bounds))
        if (tiles.set(keyOf(tile), tile).size > MOST_TILES) throw this.tooLarge();
    }
    return tiles.values();
  }

  private draftOf(tile: Tile): TileDraft {
    const known = this.drafts.get(keyOf(tile));
    if (known) return known;
    const { column, row } = placeOf(tile);
    const block = requireBlock(this.tab, blockAt(paintOf(this.node).texels, column, row));
    if (block && !isTileBlock(block)) throw misfitError(this.node.label);
    const draft = new TileDraft(tile, layersOf(this.projection, tile), block);
    this.drafts.set(keyOf(tile), draft);
    return draft;
  }

  private visitLayer(draft: TileDraft, layer: number, { min, max }: Box2, visit: Visit): void {
    const { spot, projection } = this;
    const [{ side, across, down }, { triangles, depths }] = [
      draft.tile,
      draft.surface.layers[layer] as Layer,
    ];
    let [current, first, last] = [NO_TRIANGLE, Infinity, -1];
    for (let y = Math.ceil(min.y); y <= max.y; y++) {
      for (let x = Math.ceil(min.x); x <= max.x; x++) {
        const texel = (y - down * TILE_STEP) * TILE_SIDE + x - across * TILE_STEP;
        const triangle = triangles[texel] as number;
        if (triangle === NO_TRIANGLE) continue;
        if (current === NO_TRIANGLE) spot.values = draft.valuesOf(layer);
        if (triangle !== current)
          projection.surface.facingOf(triangle, spot.normal).applyNormalMatrix(this.forNormals);
        current = triangle;
        projection.unproject(side, spot.point.set(x, y, depths[texel] as number)).applyMatrix4(this.world);
        spot.at = texel * 4;
        if (!visit(spot)) continue;
        first = Math.min(first, spot.at);
        last = spot.at;
      }
    }
    if (last >= 0) draft.touch(layer, first, last);
  }
}
