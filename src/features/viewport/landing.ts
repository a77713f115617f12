import type { Vec3 } from "../../document/index.ts";
import type { Editor, PointerInput } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";

/** Where something put under the pointer goes: to the millimetre, or in 2D to the pixel. */
export function landingAt(
  editor: Editor,
  point: PointerInput,
  accept: (node: SceneNode) => boolean = () => true,
): Vec3 {
  const { x, y, z } = editor.snapping.landing(point, accept);
  const steps = editor.tab.scene.is2d ? 1 : 1000;
  const round = (length: number): number => Math.round(length * steps) / steps + 0;
  return [round(x), round(y), round(z)];
}
