import {
  CubeCamera,
  HalfFloatType,
  LinearMipmapLinearFilter,
  Matrix4,
  type PerspectiveCamera,
  Vector3,
  Vector4,
  WebGLCoordinateSystem,
  WebGLCubeRenderTarget,
  WebGLRenderTarget,
} from "three";
import { disposeAll } from "../../plugin/index.ts";
import type { Frame, PassRunner, RenderPass, World } from "../../render/index.ts";
import { type PlacedProbe, placedProbes } from "./placed-probes.ts";
import { PROBE_ATLAS, PROBE_DECLARATIONS, PROBE_FILTER_SHADER, PROBE_REFLECTION } from "./probe-shader.ts";
import { ReflectionProbe } from "./schema.ts";
import { ScreenStep } from "./screen-step.ts";
import { WorldWatch } from "./world-watch.ts";

const { width, rowHeight, rows, cubeSide } = PROBE_ATLAS;

interface Row {
  readonly id: string;
  readonly isLive: boolean;
  /** The count of captures when it was taken. */
  readonly taken: number;
  isStale: boolean;
}

/** Probes that have no picture get one at once. Of those that are out of date, one is taken again in each frame. */
class ReflectionProbes implements PassRunner {
  private readonly cube = new WebGLCubeRenderTarget(cubeSide, {
    type: HalfFloatType,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
  });
  private readonly cameras = new CubeCamera(0.05, 2000, this.cube);
  private readonly atlas = new WebGLRenderTarget(width, rowHeight * rows, {
    type: HalfFloatType,
    depthBuffer: false,
  });
  private readonly filter = new ScreenStep(PROBE_FILTER_SHADER, { cube: { value: this.cube.texture } });
  readonly code = {
    key: "probes",
    uniforms: {
      probeAtlas: { value: this.atlas.texture },
      probeCount: { value: 0 },
      probeSpaces: { value: Array.from({ length: rows }, () => new Matrix4()) },
      probeBoxes: { value: Array.from({ length: rows }, () => new Vector4()) },
      probeRows: { value: new Float32Array(rows) },
    },
    declarations: PROBE_DECLARATIONS,
    afterLamps: PROBE_REFLECTION,
  };
  private rows: Row[] = [];
  private captures = 0;
  private readonly watch = new WorldWatch((world) => {
    this.rows = [];
    const outdate = (): void => this.outdate(world);
    return disposeAll(world.changed.subscribe(outdate), world.scene.time.subscribe(outdate));
  });

  constructor() {
    this.cameras.coordinateSystem = WebGLCoordinateSystem;
    this.cameras.updateCoordinateSystem();
  }

  wanted({ world, quality }: Frame): boolean {
    return quality.lightEffects && world.scene.withComponent(ReflectionProbe.name).size > 0;
  }

  draw(frame: Frame): undefined {
    this.watch.follow(frame.world);
    const probes = placedProbes(frame.world.scene, frame.focus.target, rows);
    // No probe sees another's picture, or what it shows would depend on how often it was taken.
    this.code.uniforms.probeCount.value = 0;
    for (const probe of probes) if (this.rowOf(probe) < 0) this.take(frame, probe, this.freeRow(probes));
    const held = (probe: PlacedProbe): Row => this.rows[this.rowOf(probe)] as Row;
    const [oldest, next] = probes
      .filter((probe) => held(probe).isStale)
      .sort((a, b) => held(a).taken - held(b).taken);
    if (oldest) this.take(frame, oldest, this.rowOf(oldest));
    if (next) frame.drawAgain();
    this.show(probes);
  }

  dispose(): void {
    for (const part of [this.watch, this.cube, this.atlas, this.filter]) part.dispose();
  }

  private outdate({ scene }: World): void {
    for (const row of this.rows) row.isStale ||= row.isLive || scene.time.value === 0;
  }

  private rowOf({ id }: PlacedProbe): number {
    return this.rows.findIndex((row) => row.id === id);
  }

  private freeRow(shown: readonly PlacedProbe[]): number {
    if (this.rows.length < rows) return this.rows.length;
    return this.rows.findIndex((row) => !shown.some(({ id }) => id === row.id));
  }

  private take({ renderer, capture }: Frame, { id, toWorld, half, live }: PlacedProbe, row: number): void {
    const { cameras, atlas } = this;
    cameras.position.setFromMatrixPosition(toWorld);
    cameras.updateMatrixWorld();
    const focus = { target: new Vector3().copy(cameras.position), distance: half.length() };
    for (const [face, camera] of cameras.children.entries())
      capture({ camera: camera as PerspectiveCamera, focus, target: this.cube, face });
    atlas.viewport.set(0, row * rowHeight, width, rowHeight);
    this.filter.draw(renderer, atlas);
    this.rows[row] = { id, isLive: live, taken: this.captures++, isStale: false };
  }

  private show(probes: readonly PlacedProbe[]): void {
    const { probeCount, probeSpaces, probeBoxes, probeRows } = this.code.uniforms;
    probeCount.value = probes.length;
    for (const [at, probe] of probes.entries()) {
      const { toWorld, half, fade, fitsBox } = probe;
      probeSpaces.value[at]?.copy(toWorld).invert();
      probeBoxes.value[at]?.set(half.x, half.y, half.z, fitsBox ? fade : -fade);
      probeRows.value[at] = this.rowOf(probe);
    }
  }
}

export const probePass: RenderPass = {
  id: "reflection-probes",
  stage: "capture",
  create: () => new ReflectionProbes(),
};
