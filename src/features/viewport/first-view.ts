import { Box3, Vector3 } from "three";
import type { Editor, SceneTab } from "../../editor/index.ts";
import type { Scene } from "../../scene/index.ts";

/** Near enough to a small scene to work on it, and far enough to see the ground around it. */
const NEAREST = 10;

/** A landscape would dwarf what is built on it, so it counts only in a scene that has nothing else. */
function boundsOfWork({ spatial, nodes }: Scene): Box3 {
  const [all, built, box] = [spatial.looseBounds.clone(), new Box3(), new Box3()];
  const drawn = [...nodes.values()].filter(({ parts, hidden }) => parts.length > 0 && !hidden);
  if (!drawn.some(({ parts }) => parts[0]?.bulk)) return all;
  for (const node of drawn) if (!node.parts[0]?.bulk) built.union(node.worldBounds(box));
  return built.isEmpty() ? all : built;
}

/** Shows the whole of a scene that has just opened, and again once its models have loaded, unless the view was moved. */
export function frameOnOpen(editor: Editor, { camera, scene, document }: SceneTab): void {
  if (camera.hasMoved) return;
  const frame = (): void => {
    const bounds = boundsOfWork(scene);
    if (bounds.isEmpty() || bounds.getSize(new Vector3()).length() > 1e6) return;
    const { target, distance } = camera.framing(bounds);
    if (camera.flat) camera.set({ target, distance: Math.max(distance, camera.distanceAtZoom(1)) });
    // A level is wide and flat, so the sphere around it leaves much of the view empty.
    else camera.set({ target, distance: Math.max(distance * 0.72, NEAREST) });
  };
  const untouched = (): boolean => document.history.revision === 0 && !editor.input.gesture.value;
  if (!untouched()) return;
  frame();
  const { pose } = camera;
  if (!editor.project.work.isBusy) return;
  void editor.project.work.settled().then(() => camera.pose === pose && untouched() && frame());
}
