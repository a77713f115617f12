import { type Camera, Group, Matrix4, Vector3 } from "three";
import { type BlockGrid, type BlockPlace, blockAt, changedBlocks, jsonEqual } from "../../document/index.ts";
import type { DrawContext, DrawingHost, NodeDrawing } from "../../render/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { type FoliageValues, foliageOf } from "./component.ts";
import { KindDrawing } from "./kind-drawing.ts";
import { readCell } from "./read-cells.ts";
import { ShownCell } from "./shown-cell.ts";

/** In seconds. Swaying shadows are drawn again this often, and not at every frame. */
const SHADOW_INTERVAL = 1 / 20;

/** One foliage node in one world. Most frames cost it only a look at how far the camera has come. */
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
    [this.grid, this.awaited] = [cells, []];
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
    let hasChanged = hasSwayed;
    for (const drawing of this.kinds.values())
      if (drawing.prepare(camera, toLocal, this.cells)) hasChanged = true;
    return hasChanged;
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
}
