import { type BufferGeometry, Group, InstancedBufferGeometry, Mesh, type Quaternion, Sphere } from "three";
import type { DrawContext, DrawingHost } from "../../render/index.ts";
import { reachOf, swirlPhase } from "./motion.ts";
import { isLit, ParticleMaterial, type ThreeMaterial } from "./particle-material.ts";
import type { TrackPlan } from "./plan.ts";
import { aliveAt, laneValue } from "./schedule.ts";
import { TrackLook } from "./track-look.ts";
import { TrackTables } from "./track-tables.ts";
import type { Trail } from "./trail.ts";

/** Where one run of an effect has got to, in the effect's time. None is born after `stop`. */
export interface Moment {
  readonly time: number;
  readonly stop: number;
}

interface RunMesh {
  readonly mesh: Mesh<InstancedBufferGeometry, ThreeMaterial>;
  readonly material: ParticleMaterial;
}

/** Above every run of sprites. */
const ORDER_IN_2D = 1e6;

/** Draws one track of one node: a draw call for each run, and no work for each particle. */
export class TrackDrawing {
  readonly object = new Group();
  private readonly look: TrackLook;
  private readonly runs: RunMesh[] = [];
  private readonly bounds = new Sphere();
  private shown:
    | { readonly plan: TrackPlan; readonly seed: number; readonly tables: TrackTables }
    | undefined;
  private geometry: BufferGeometry | undefined;

  constructor(
    private readonly host: DrawingHost,
    private readonly trail: Trail,
  ) {
    this.look = new TrackLook(host);
  }

  /**
   * Three draws meshes at one distance in the order of their making. So this gives true if it made its meshes anew,
   * and the tracks after it are then told to `remake` theirs.
   */
  update(plan: TrackPlan, seed: number, context: DrawContext, remake: boolean): boolean {
    const { look } = this;
    const tables = TrackTables.hold(plan);
    this.shown?.tables.release();
    this.shown = { plan, seed, tables };
    look.show(plan.track, context);
    const lit = isLit(plan.track, this.host.scene.is2d);
    const isRemade = remake || this.geometry !== look.geometry || this.runs[0]?.material.isLit !== lit;
    if (isRemade) this.dropRuns();
    if (this.geometry !== look.geometry) look.geometry.computeBoundingSphere();
    this.geometry = look.geometry;
    const { distance, size } = reachOf(plan);
    // About the node, for all tracks alike, so that three draws them in their order and not by their distance.
    this.bounds.radius = distance + size * (look.geometry.boundingSphere?.radius ?? 1);
    this.bounds.center.set(0, 0, 0);
    if (isRemade) this.addRun();
    for (const run of this.runs) this.dress(run);
    return isRemade;
  }

  /** `upright` turns the world's axes into the node's. */
  pose(moments: readonly Moment[], upright: Quaternion): void {
    while (this.runs.length < moments.length) this.dress(this.addRun());
    this.runs.forEach((run, index) => {
      const moment = moments[index];
      run.mesh.visible = moment !== undefined && this.look.isReady && this.poseRun(run, moment, upright);
    });
  }

  dispose(): void {
    this.dropRuns();
    this.look.dispose();
    this.shown?.tables.release();
    this.object.removeFromParent();
  }

  private poseRun(
    { mesh, material: { live } }: RunMesh,
    { time, stop }: Moment,
    upright: Quaternion,
  ): boolean {
    if (!this.shown) return false;
    const { track, schedule } = this.shown.plan;
    const { first, count } = aliveAt(schedule, time, stop);
    if (count === 0) return false;
    const { births, duration, loop } = schedule;
    // Whole loops are taken off here, in 64 bits, so the GPU's times stay small after any time of play.
    const loops = Math.floor(first / births.length);
    const share = loop && time > duration ? (time % duration) / duration : time / duration;
    const glow = track.glow * laneValue(track, "glow", share);
    live.firstBirth.value = first - loops * births.length;
    live.firstLoop.value = (loops + this.shown.seed) >>> 0;
    live.effectClock.value.set(time - loops * duration, duration);
    live.trailClock.value.copy(this.trail.clock).multiplyScalar(track.space === "world" ? 1 : 0);
    live.particleGravity.value.fromArray(track.gravity).applyQuaternion(upright);
    live.particleSwirl.value.set(track.turbulence, Math.PI / track.swirlSize, swirlPhase(track, time));
    live.particleTint.value.set(glow, glow, glow, laneValue(track, "opacity", share));
    mesh.geometry.instanceCount = count;
    mesh.frustumCulled = live.trailClock.value.y === 0;
    return true;
  }

  private addRun(): RunMesh {
    const { is2d } = this.host.scene;
    const geometry = new InstancedBufferGeometry();
    geometry.attributes = this.look.geometry.attributes;
    geometry.setIndex(this.look.geometry.index);
    geometry.boundingSphere = this.bounds;
    const material = new ParticleMaterial(this.shown !== undefined && isLit(this.shown.plan.track, is2d));
    const mesh = new Mesh(geometry, material.three);
    mesh.visible = mesh.matrixAutoUpdate = false;
    mesh.receiveShadow = material.isLit;
    mesh.renderOrder = is2d ? ORDER_IN_2D : 0;
    // A game's own rays would meet the one resting quad at the node.
    mesh.raycast = () => undefined;
    this.object.add(mesh);
    mesh.updateMatrixWorld(true);
    this.runs.push({ mesh, material });
    return { mesh, material };
  }

  private dress({ material }: RunMesh): void {
    if (!this.shown) return;
    const { plan, tables } = this.shown;
    material.show(
      plan.track,
      { map: this.look.map, is2d: this.host.scene.is2d },
      {
        birthMap: tables.birthMap,
        lifeMap: tables.lifeMap,
        trailMap: this.trail.texture,
        birthCount: plan.schedule.births.length,
      },
    );
  }

  private dropRuns(): void {
    for (const { mesh, material } of this.runs.splice(0)) {
      mesh.removeFromParent().geometry.dispose();
      material.dispose();
    }
  }
}
