import { type Camera, Group, Matrix4, OrthographicCamera, Vector3 } from "three";
import { type BlockGrid, type BlockPlace, blockAt, changedBlocks, jsonEqual } from "../../document/index.ts";
import type { DrawContext, DrawingHost, NodeDrawing } from "../../render/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { type FoliageValues, foliageOf } from "./component.ts";
import { KindDrawing } from "./kind-drawing.ts";
import { readCell } from "./read-cells.ts";
import { ShownCell } from "./shown-cell.ts";
import { Sight } from "./sight.ts";

/** In seconds. Swaying shadows are drawn again this often, and not at every frame. */
const SHADOW_INTERVAL = 1 / 20;
const UNLIMITED = 1e9;

/** One foliage node in one world. Most frames cost it one comparison of the camera with where that last was. */
export class FoliageDrawing implements NodeDrawing {
  readonly object = Object.assign(new Group(), { matrixAutoUpdate: false });
  isAnimated = false;
  private readonly uniforms = { foliageEye: { value: new Vector3() }, foliageTime: { value: 0 } };
  private readonly kinds = new Map<number, KindDrawing>();
  private readonly cells = new Map<string, ShownCell>();
  /** The places whose side files have not come. */
  private awaited: BlockPlace[] = [];
  private grid: BlockGrid = {};
  private readonly toLocal = new Matrix4();
  private sight: Sight | undefined;
  private shadowTime = 0;

  constructor(
    private readonly node: SceneNode,
    private readonly host: DrawingHost,
  ) {}

  update({ assets }: DrawContext): void {
    const { kinds, cells } = foliageOf(this.node);
    const places = new Map<string, BlockPlace>();
    for (const place of [...this.awaited, ...changedBlocks(this.grid, cells)])
      places.set(`${place.column} ${place.row}`, place);
    [this.grid, this.awaited, this.sight] = [cells, [], undefined];
    for (const [key, place] of places) {
      const name = blockAt(cells, place.column, place.row);
      const list = readCell(assets, name);
      if (list) this.cells.set(key, new ShownCell(list));
      else this.cells.delete(key);
      if (!list && name !== undefined) this.awaited.push(place);
    }
    this.showKinds(kinds);
  }

  prepare(camera: Camera): boolean {
    const toLocal = this.toLocal.copy(this.object.matrixWorld).invert();
    const time = this.host.scene.time.value;
    this.uniforms.foliageEye.value.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(toLocal);
    this.uniforms.foliageTime.value = time;
    const hasSwayed = this.isAnimated && Math.abs(time - this.shadowTime) >= SHADOW_INTERVAL;
    if (hasSwayed) this.shadowTime = time;
    if (this.sight?.holdsFor(camera, toLocal)) return hasSwayed;
    this.sight = new Sight(camera, toLocal);
    this.chooseCells(this.sight, camera instanceof OrthographicCamera);
    return true;
  }

  dispose(): void {
    for (const drawing of this.kinds.values()) drawing.dispose();
  }

  private showKinds(kinds: FoliageValues["kinds"]): void {
    for (const [number, drawing] of this.kinds) {
      if (kinds[number] && jsonEqual(kinds[number].source, drawing.kind.source)) continue;
      drawing.dispose();
      this.kinds.delete(number);
    }
    for (const [key, kind] of Object.entries(kinds)) {
      const number = Number(key);
      const drawing =
        this.kinds.get(number) ?? new KindDrawing(number, kind, this.host, this.object, this.uniforms);
      this.kinds.set(number, drawing);
      drawing.show(kind);
    }
    this.isAnimated = Object.values(kinds).some(({ wind }) => wind > 0);
  }

  /** A parallel view shows all, as its camera's distance means nothing. */
  private chooseCells(sight: Sight, isParallel: boolean): void {
    const drawings = Array.from(this.kinds, ([number, drawing]) => ({
      number,
      drawing,
      limit: isParallel ? UNLIMITED : drawing.kind.cullDistance,
      wanted: new Set<ShownCell>(),
    }));
    const reach = Math.max(0, ...drawings.map(({ drawing }) => drawing.reach));
    for (const cell of this.cells.values()) {
      const distance = sight.distanceTo(cell.sphere, reach * cell.largestScale);
      for (const { number, limit, wanted } of drawings)
        if (distance < limit && cell.counts.has(number)) wanted.add(cell);
    }
    for (const { drawing, wanted, limit } of drawings) drawing.hold(wanted, limit);
  }
}
