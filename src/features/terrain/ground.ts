import { Box3, MathUtils, Vector3 } from "three";
import { type JsonObject, own, readValues } from "../../document/index.ts";
import type { AssetReader, SceneNode } from "../../scene/index.ts";
import { Terrain, type TerrainValues } from "./component.ts";
import { type Area, HEIGHTS, HOLES, Sheet, WEIGHTS } from "./sheet.ts";

const { clamp } = MathUtils;

/** One state of a terrain, in its node's space. It never changes, so a stroke can keep it as a snapshot. */
export class Ground {
  /** Cells along X and Z. There is one more sample each way. */
  readonly across: number;
  readonly down: number;
  readonly cellWidth: number;
  readonly cellDepth: number;
  readonly bounds: Box3;

  constructor(
    readonly values: TerrainValues,
    readonly heights: Sheet,
    readonly weights: Sheet,
    readonly holes: Sheet,
  ) {
    const [width, depth] = values.size;
    [this.across, this.down] = values.cells;
    [this.cellWidth, this.cellDepth] = [width / this.across, depth / this.down];
    this.bounds = new Box3(
      new Vector3(-width / 2, heights.low, -depth / 2),
      new Vector3(width / 2, heights.high, depth / 2),
    );
  }

  get problem(): string | undefined {
    return this.heights.problem ?? this.weights.problem ?? this.holes.problem;
  }

  get whole(): Area {
    return { left: 0, top: 0, right: this.across, bottom: this.down };
  }

  /** An area with a margin, cut off at the terrain's edge. */
  around({ left, top, right, bottom }: Area, margin = 0): Area {
    return {
      left: Math.max(left - margin, 0),
      top: Math.max(top - margin, 0),
      right: Math.min(right + margin, this.across),
      bottom: Math.min(bottom + margin, this.down),
    };
  }

  columnAt(x: number): number {
    return x / this.cellWidth + this.across / 2;
  }

  rowAt(z: number): number {
    return z / this.cellDepth + this.down / 2;
  }

  xOf(column: number): number {
    return (column - this.across / 2) * this.cellWidth;
  }

  zOf(row: number): number {
    return (row - this.down / 2) * this.cellDepth;
  }

  covers(x: number, z: number): boolean {
    return Math.abs(x) <= this.bounds.max.x && Math.abs(z) <= this.bounds.max.z;
  }

  /** On the triangles, which are split as a `HeightGrid`'s are. Beyond the edge it is the edge's. */
  heightAt(x: number, z: number): number {
    const [exactColumn, exactRow] = [
      clamp(this.columnAt(x), 0, this.across),
      clamp(this.rowAt(z), 0, this.down),
    ];
    const column = Math.min(Math.floor(exactColumn), this.across - 1);
    const row = Math.min(Math.floor(exactRow), this.down - 1);
    const [right, below] = [exactColumn - column, exactRow - row];
    const { heights } = this;
    const [east, south] = [heights.value(column + 1, row), heights.value(column, row + 1)];
    return right + below <= 1
      ? heights.value(column, row) * (1 - right - below) + east * right + south * below
      : heights.value(column + 1, row + 1) * (right + below - 1) + east * (1 - below) + south * (1 - right);
  }

  /** The smooth normal at a sample. */
  normalOf(column: number, row: number, target = new Vector3()): Vector3 {
    const { heights } = this;
    const [west, east] = [Math.max(column - 1, 0), Math.min(column + 1, this.across)];
    const [north, south] = [Math.max(row - 1, 0), Math.min(row + 1, this.down)];
    const x = (heights.value(west, row) - heights.value(east, row)) / ((east - west) * this.cellWidth);
    const z =
      (heights.value(column, north) - heights.value(column, south)) / ((south - north) * this.cellDepth);
    return target.set(x, 1, z).normalize();
  }

  normalAt(x: number, z: number, target = new Vector3()): Vector3 {
    const [halfWidth, halfDepth] = [this.cellWidth / 2, this.cellDepth / 2];
    const { min, max } = this.bounds;
    const [west, east] = [Math.max(x - halfWidth, min.x), Math.min(x + halfWidth, max.x)];
    const [north, south] = [Math.max(z - halfDepth, min.z), Math.min(z + halfDepth, max.z)];
    const alongX = (this.heightAt(west, z) - this.heightAt(east, z)) / (east - west || 1);
    const alongZ = (this.heightAt(x, north) - this.heightAt(x, south)) / (south - north || 1);
    return target.set(alongX, 1, alongZ).normalize();
  }

  isHole(column: number, row: number): boolean {
    return this.holes.value(column, row) !== 0;
  }

  isHoleAt(x: number, z: number): boolean {
    const column = clamp(Math.floor(this.columnAt(x)), 0, this.across - 1);
    return this.isHole(column, clamp(Math.floor(this.rowAt(z)), 0, this.down - 1));
  }

  /** From 0 to 1, at a sample. */
  shareOf(layer: number, column: number, row: number): number {
    if (layer > 0) return this.weights.value(column, row, layer - 1) / 255;
    let left = 255;
    for (let channel = 0; channel < this.values.layers.length - 1; channel++)
      left -= this.weights.value(column, row, channel);
    return Math.max(left, 0) / 255;
  }

  /** That of the nearest sample. */
  shareAt(layer: number, x: number, z: number): number {
    const column = clamp(Math.round(this.columnAt(x)), 0, this.across);
    return this.shareOf(layer, column, clamp(Math.round(this.rowAt(z)), 0, this.down));
  }
}

const grounds = new WeakMap<JsonObject, Ground>();

/** Undefined while its side files are loading. */
export function readGround(stored: JsonObject, assets: AssetReader): Ground | undefined {
  const known = grounds.get(stored);
  if (known) return known;
  const values = readValues(Terrain, stored);
  const [heights, weights, holes] = [HEIGHTS, WEIGHTS, HOLES].map((kind) =>
    Sheet.read(kind, values[kind.field], assets),
  );
  const ground = heights && weights && holes && new Ground(values, heights, weights, holes);
  // A file that can't be read is asked for again, so that its return is noticed.
  if (ground && ground.problem === undefined) grounds.set(stored, ground);
  return ground;
}

/** Undefined also for a node that is no terrain. */
export function groundOf({ record }: Pick<SceneNode, "record">, assets: AssetReader): Ground | undefined {
  const stored = own(record.components, Terrain.name);
  return stored && readGround(stored, assets);
}
