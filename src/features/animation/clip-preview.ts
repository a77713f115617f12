import type { Scene, SceneNode } from "../../scene/index.ts";
import { LiveValues } from "../../simulation/index.ts";
import type { PlayableClip } from "./playable-clips.ts";
import { Poser } from "./poser.ts";

/** Lays a clip's pose over a scene, as a running world's frames are. The document never hears of it. */
export class ClipPreview {
  private shown: { readonly scene: Scene; readonly root: SceneNode; readonly poser: Poser } | undefined;

  get isShown(): boolean {
    return this.shown !== undefined;
  }

  show(scene: Scene, root: SceneNode, clip: PlayableClip, time: number): void {
    if (this.shown?.root !== root) this.hide();
    // Something else may have cleared it, and a poser writes only what it takes to have changed.
    if (!this.shown || !scene.isLive) this.shown = { scene, root, poser: new Poser(scene, root) };
    const values = new LiveValues();
    this.shown.poser.add(clip, time, 1);
    this.shown.poser.finish(values.set);
    scene.showLive([...values.records.values()]);
  }

  hide(): void {
    const { shown } = this;
    this.shown = undefined;
    shown?.scene.clearLive();
  }
}
