// The terrain is drawn as copies of one small grid, each stretched over a square of a quadtree. Towards the rim of its
// range a copy's odd vertices slide onto the even ones, so that it has become the next coarser level where they meet.
import { Box3, type Camera, Frustum, Matrix4, OrthographicCamera, Vector3 } from "three";
import type { Ground } from "./ground.ts";
import { forTilesIn } from "./sheet.ts";

/** Cells along the side of the grid. */
export const PATCH_CELLS = 32;
/** A square is split while the eye is within this many of its sides. */
const SPLIT_RANGE = 2;
/** In sides of a square: where its vertices begin to slide, and where they have arrived. */
export const MORPH_RANGE = [SPLIT_RANGE * 2 - 1, SPLIT_RANGE * 2] as const;

export interface PatchPlan {
  /** For each copy its first column, its first row, and the samples from one vertex to the next. */
  readonly patches: number[];
  /** Those in view come first. The others only cast shadows. */
  readonly visible: number;
}

/** Where detail is spent, as a column, a height over the ground in cells, and a row. */
export function eyeOver(ground: Ground, camera: Camera, toLocal: Matrix4): Vector3 {
  const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld).applyMatrix4(toLocal);
  let height = Math.abs(eye.y - ground.heightAt(eye.x, eye.z));
  if (camera instanceof OrthographicCamera) {
    // Its position says nothing of how large things look.
    const forward = camera.getWorldDirection(new Vector3()).transformDirection(toLocal);
    if (Math.abs(forward.y) > 0.05) eye.addScaledVector(forward, -eye.y / forward.y);
    else eye.addScaledVector(forward, -eye.dot(forward));
    height = ((camera.top - camera.bottom) / camera.zoom / 2) * toLocal.getMaxScaleOnAxis();
  }
  return new Vector3(
    ground.columnAt(eye.x),
    height / Math.max(ground.cellWidth, ground.cellDepth),
    ground.rowAt(eye.z),
  );
}

const box = new Box3();

function boundsOf(ground: Ground, left: number, top: number, side: number): Box3 {
  const area = ground.around({ left, top, right: left + side, bottom: top + side });
  box.min.set(ground.xOf(left), Infinity, ground.zOf(top));
  box.max.set(ground.xOf(area.right), -Infinity, ground.zOf(area.bottom));
  forTilesIn(area, (column, row) => {
    const tile = ground.heights.tile(column, row);
    box.min.y = Math.min(box.min.y, tile?.low ?? 0);
    box.max.y = Math.max(box.max.y, tile?.high ?? 0);
  });
  return box;
}

export function frustumIn(camera: Camera, toWorld: Matrix4): Frustum {
  const matrix = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  return new Frustum().setFromProjectionMatrix(matrix.multiply(toWorld));
}

/** The distances here and in the vertex shader must be measured alike: as the largest along any axis. */
export function planPatches(ground: Ground, eye: Vector3, frustum: Frustum): PatchPlan {
  const [seen, unseen]: [number[], number[]] = [[], []];
  const visit = (left: number, top: number, side: number): void => {
    if (left >= ground.across || top >= ground.down) return;
    const distance = Math.max(left - eye.x, eye.x - left - side, top - eye.z, eye.z - top - side, eye.y);
    if (side > PATCH_CELLS && distance < side * SPLIT_RANGE) {
      const half = side / 2;
      for (let corner = 0; corner < 4; corner++)
        visit(left + (corner & 1) * half, top + (corner >> 1) * half, half);
    } else
      (frustum.intersectsBox(boundsOf(ground, left, top, side)) ? seen : unseen).push(
        left,
        top,
        side / PATCH_CELLS,
      );
  };
  const longer = Math.max(ground.across, ground.down, PATCH_CELLS);
  visit(0, 0, 2 ** Math.ceil(Math.log2(longer)));
  return { patches: [...seen, ...unseen], visible: seen.length / 3 };
}
