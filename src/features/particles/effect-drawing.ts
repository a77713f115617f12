import { Group, Matrix4, Quaternion, Vector3 } from "three";
import { resourceKey } from "../../document/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import type { DrawContext, DrawingHost, NodeDrawing } from "../../render/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import type { ParticlesValues } from "./effect.ts";
import { seedOf } from "./motion.ts";
import { type Plan, particlesOf, planOfNode } from "./plan.ts";
import { rehearsalOf } from "./rehearsal.ts";
import { endOf, runsOf } from "./runs.ts";
import { type Moment, TrackDrawing } from "./track-drawing.ts";
import { Trail } from "./trail.ts";

const [pose, upright, unused] = [new Matrix4(), new Quaternion(), new Vector3()];

/** Draws a node's effect at the scene's time, or at a rehearsal's. It has no clock of its own. */
export class EffectDrawing implements NodeDrawing {
  readonly object = new Group();
  private readonly tracks: TrackDrawing[] = [];
  private readonly trail = new Trail();
  private readonly stop: Dispose;
  private values: ParticlesValues;
  private plan: Plan | undefined;
  private isShowing = false;

  constructor(
    private readonly node: SceneNode,
    private readonly host: DrawingHost,
  ) {
    this.values = particlesOf(node);
    this.stop = disposeAll(
      host.scene.changed.subscribe(({ resources }) => {
        const { effect } = this.values;
        if (effect && resources.includes(resourceKey(effect))) host.refresh();
      }),
      rehearsalOf(host.scene).subscribe(() => this.isAnimated && !node.hidden && host.redraw()),
    );
  }

  /** One more frame after the last particle, to take it off the screen. */
  get isAnimated(): boolean {
    return this.isShowing || this.moments().length > 0;
  }

  update(context: DrawContext): void {
    const { node, host, tracks } = this;
    const plan = planOfNode(host.scene, node);
    [this.plan, this.values] = [plan, particlesOf(node)];
    this.object.scale.setScalar(host.scene.is2d ? this.values.pixelsPerMetre : 1);
    for (const spare of tracks.splice(plan?.tracks.length ?? 0)) spare.dispose();
    let remake = false;
    plan?.tracks.forEach((one, index) => {
      const drawing = tracks[index] ?? new TrackDrawing(host, this.trail);
      if (!tracks[index]) this.object.add(drawing.object);
      tracks[index] = drawing;
      remake = drawing.update(one, seedOf(plan, one.track, this.values.seed), context, remake);
    });
  }

  prepare(): boolean {
    const { node, plan, host } = this;
    const moments = this.moments();
    this.isShowing = this.object.visible = moments.length > 0;
    if (!plan || !this.isShowing) {
      this.trail.forget();
      return false;
    }
    const rehearsal = host.scene.time.value > 0 ? undefined : rehearsalOf(host.scene).value;
    node.worldMatrix(pose).scale(this.object.scale).decompose(unused, upright, unused);
    upright.invert();
    this.trail.follow(rehearsal?.time ?? host.scene.time.value, pose, plan.longestLife);
    const solo = rehearsal?.solo?.node === node ? rehearsal.solo.tracks : undefined;
    plan.tracks.forEach(({ index }, place) => {
      this.tracks[place]?.pose(solo && !solo.has(index) ? [] : moments, upright);
    });
    return false;
  }

  dispose(): void {
    this.stop();
    for (const track of this.tracks) track.dispose();
    this.trail.texture.dispose();
  }

  private moments(): Moment[] {
    const { plan, node } = this;
    const { scene } = this.host;
    if (!plan || plan.peak === 0) return [];
    const now = scene.time.value;
    if (now > 0)
      return runsOf(scene, node, this.values)
        .filter((run) => now < endOf(plan, run))
        .map(({ start, stop }) => ({
          time: now - start + plan.headStart,
          stop: stop < 0 ? Infinity : stop - start + plan.headStart,
        }));
    const rehearsal = rehearsalOf(scene).value;
    if (!rehearsal?.nodes.has(node)) return [];
    // An effect that plays once is played over and over.
    const isReplay = !plan.effect.loop && rehearsal.time > plan.length;
    return [
      { time: isReplay ? rehearsal.time % plan.length : rehearsal.time + plan.headStart, stop: Infinity },
    ];
  }
}
