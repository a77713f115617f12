import { Sphere } from "three";
import type { Editor } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import type { Stamp, StrokeStart } from "../brush/commands.ts";
import type { Canvas, Spot } from "./canvas.ts";
import type { PAINT_OPTIONS } from "./options.ts";
import { Reach } from "./reach.ts";
import { surfaceOf, takesPaint } from "./surface.ts";
import { TextureCanvas } from "./texture-canvas.ts";
import { VertexCanvas } from "./vertex-canvas.ts";

export type PaintStart = StrokeStart<typeof PAINT_OPTIONS>;

export function whyNotPaintable({ tab: { scene } }: Editor, node: SceneNode): string | undefined {
  if (node.parts.some(({ bulk }) => bulk)) return `"${node.label}" is painted in its own mode, and not here`;
  if (!node.parts.some(takesPaint)) return `"${node.label}" has no surface that takes paint`;
  return scene.isLocked(node) ? `"${scene.ownerOf(node).label}" is locked` : undefined;
}

export function paintableNodesIn(editor: Editor, ball: Sphere): SceneNode[] {
  return editor.tab.scene.spatial
    .search((bounds) => bounds.intersectsSphere(ball))
    .filter((node) => !node.hidden && whyNotPaintable(editor, node) === undefined);
}

/** The canvases of all the nodes that one stroke meets. */
export class Easel {
  /** False until some spot has been within the brush. */
  hasReached = false;
  private readonly canvases = new Map<SceneNode, Canvas>();

  constructor(private readonly start: PaintStart) {}

  canvasOf(node: SceneNode): Canvas {
    const { editor, options } = this.start;
    const canvas =
      this.canvases.get(node) ??
      (options.layer === "vertices"
        ? new VertexCanvas(editor.tab, node)
        : new TextureCanvas(editor.tab, node, options.detail));
    this.canvases.set(node, canvas);
    return canvas;
  }

  /** `visit` gets each spot under the brush with its falloff, and gives true if it may have changed it. */
  under(
    stamp: Stamp,
    visit: (spot: Spot, weight: number) => boolean,
    accept?: (node: SceneNode) => boolean,
  ): void {
    const { editor, options, hit } = this.start;
    const [ball, reach] = [new Sphere(stamp.point, stamp.radius), new Reach(editor.tab.scene, stamp)];
    for (const node of options.oneNode ? [hit.node] : paintableNodesIn(editor, ball)) {
      if (accept?.(node) === false) continue;
      const { isDoubleSided } = surfaceOf(node);
      this.canvasOf(node).visit(ball, (spot) => {
        const weight = reach.weightAt(spot, isDoubleSided);
        this.hasReached ||= weight > 0;
        return weight > 0 && visit(spot, weight);
      });
    }
  }

  readonly flush = (): boolean =>
    [...this.canvases.values()].map((canvas) => canvas.flush(this.start.edit)).includes(true);
}
