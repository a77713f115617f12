import type { Sphere } from "three";
import { requireBlock, type SceneEdit, type SceneTab } from "../../editor/index.ts";
import type { Block, SceneNode } from "../../scene/index.ts";
import { Canvas, roundInto, type Visit } from "./canvas.ts";
import { isEmptyGrid, misfitError, paintOf } from "./component.ts";
import { type Surface, surfaceOf } from "./surface.ts";
import { allVertexBlocks, colorBlock, cornerColors, runOfCorner } from "./vertex-blocks.ts";
import { writePaint } from "./write-paint.ts";

export class VertexCanvas extends Canvas {
  private readonly surface: Surface;
  private readonly colors: Block;
  private readonly touchedRuns = new Set<number>();
  /** False until the stored triangles are known to be today's. */
  private isStored = false;

  constructor(tab: SceneTab, node: SceneNode) {
    super(tab, node);
    const { vertices } = paintOf(node);
    this.surface = surfaceOf(node);
    const colors = cornerColors(this.surface, vertices, (name) => requireBlock(tab, name));
    if (!colors && !isEmptyGrid(vertices)) throw misfitError(node.label);
    this.colors = colors ?? new Uint8Array(this.surface.count * 12);
    this.spot.values = Float32Array.from(this.colors);
  }

  visit(ball: Sphere | undefined, visit: Visit): void {
    const [{ spot, surface }, box] = [this, this.boxAround(ball)];
    for (let corner = 0; corner < surface.count * 3; corner++) {
      spot.point.fromArray(surface.positions, corner * 3);
      if (box && !box.containsPoint(spot.point)) continue;
      spot.point.applyMatrix4(this.world);
      spot.normal.fromArray(surface.normals, corner * 3).applyNormalMatrix(this.forNormals);
      spot.at = corner * 4;
      if (visit(spot)) this.touchedRuns.add(runOfCorner(corner));
    }
  }

  flush(edit: SceneEdit): boolean {
    const [{ colors, node, surface }, runs] = [this, [...this.touchedRuns]];
    this.touchedRuns.clear();
    if (runs.length === 0 || !roundInto(colors, this.spot.values)) return false;
    const hasPaint = colors.some(Boolean);
    const blocks =
      this.isStored && hasPaint
        ? runs.map((run) => colorBlock(colors, run))
        : allVertexBlocks(paintOf(node).vertices, { positions: surface.positions, colors });
    writePaint(edit, node, "vertices", blocks);
    this.isStored = hasPaint;
    return true;
  }
}
