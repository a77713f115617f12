import { Vector3 } from "three";
import type { Editor, SceneTab } from "../../editor/index.ts";

/** Near enough to a small scene to work on it, and far enough to see the ground around it. */
const NEAREST = 10;

/** Shows the whole of a scene that has just opened, and again once its models have loaded, unless the view was moved. */
export function frameOnOpen(editor: Editor, { camera, scene, document }: SceneTab): void {
  if (camera.hasMoved) return;
  const frame = (): void => {
    const bounds = scene.spatial.looseBounds.clone();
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
