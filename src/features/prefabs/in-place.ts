import { Euler, type Matrix4, Vector3 } from "three";
import type { Editor, SceneTab, ViewCamera, ViewPose } from "../../editor/index.ts";

/** The same view in another space. A tilt is left out, since the camera has no roll. */
function carried({ pose, forward }: ViewCamera, matrix: Matrix4): Partial<ViewPose> {
  const ahead = forward.clone().transformDirection(matrix);
  const turn = new Euler(0, pose.yaw, 0);
  const right = new Vector3(1, 0, 0).applyEuler(turn).transformDirection(matrix);
  return {
    target: pose.target.clone().applyMatrix4(matrix),
    distance: pose.distance * matrix.getMaxScaleOnAxis(),
    pitch: Math.asin(Math.min(Math.max(ahead.y, -1), 1)),
    yaw: Math.atan2(-right.z, right.x),
  };
}

/** Makes a prefab's tab the active one, seen from where the scene was seen, with that scene around it. */
export function enterInPlace({ tabs }: Editor, host: SceneTab, instanceId: string, prefab: SceneTab): void {
  const matrix = host.scene.requireNode(instanceId).worldMatrix();
  if (matrix.determinant() !== 0) prefab.camera.set(carried(host.camera, matrix.invert()));
  prefab.setting.set({ tab: host, instanceId });
  host.savesWith.add(prefab);
  tabs.active.set(prefab);
}

/** The prefab's tab stays open only if it holds something that closing would lose. */
export function leaveInPlace({ tabs }: Editor, prefab: SceneTab): void {
  const setting = prefab.setting.value;
  if (!setting) return;
  const matrix = setting.tab.scene.node(setting.instanceId)?.worldMatrix();
  if (matrix) setting.tab.camera.set(carried(prefab.camera, matrix));
  prefab.setting.set(undefined);
  tabs.active.set(setting.tab);
  if (prefab.document.history.revision === 0 && !prefab.modified) tabs.close(prefab);
}
