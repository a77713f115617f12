import { MathUtils } from "three";
import { defineService, type Editor, type ViewPose } from "../../editor/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";

const SECONDS = 0.3;

/** Glides the camera to a pose. Any other movement of the camera stops it where it is. */
class Easing {
  private stopCurrent: Dispose | undefined;

  constructor(private readonly editor: Editor) {}

  start(goal: Partial<ViewPose>): void {
    this.stop();
    const { camera } = this.editor.tab;
    const from = camera.pose;
    const to = { ...from, ...goal };
    const turn = MathUtils.euclideanModulo(to.yaw - from.yaw + Math.PI, 2 * Math.PI) - Math.PI;
    let elapsed = 0;
    let stepping = false;

    const step = (seconds: number): boolean => {
      elapsed += seconds;
      const done = elapsed >= SECONDS - 1e-9;
      const share = 1 - (1 - elapsed / SECONDS) ** 3;
      stepping = true;
      camera.set(
        done
          ? to
          : {
              target: from.target.clone().lerp(to.target, share),
              yaw: from.yaw + turn * share,
              pitch: MathUtils.lerp(from.pitch, to.pitch, share),
              distance: MathUtils.lerp(from.distance, to.distance, share),
            },
      );
      stepping = false;
      if (done) this.stop();
      return !done;
    };
    this.stopCurrent = disposeAll(
      this.editor.viewport.animate(step),
      camera.changed.subscribe(() => stepping || this.stop()),
    );
  }

  stop(): void {
    this.stopCurrent?.();
    this.stopCurrent = undefined;
  }
}

export const easing = defineService((editor) => new Easing(editor));
