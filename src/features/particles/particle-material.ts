import {
  AdditiveBlending,
  DoubleSide,
  FrontSide,
  type IUniform,
  MathUtils,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NormalBlending,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import { SCENE_DEPTH_UNIFORMS } from "../../render/index.ts";
import { SPRITES, type Track } from "./effect.ts";
import { emitterMatrix, extentOf } from "./motion.ts";
import { FRAME_CODES, LOOK_CODES, patchForParticles, SHAPE_CODES } from "./particle-shader.ts";

export type ThreeMaterial = MeshBasicMaterial | MeshStandardMaterial;

export interface Dressing {
  readonly map: Texture | undefined;
  readonly is2d: boolean;
}

/**
 * The last material of each shader that was done with. Three deletes a program with its last material, so without
 * this every one-shot effect would compile its shader again.
 */
const retired = new Map<string, ThreeMaterial>();

export function isLit(track: Track, is2d: boolean): boolean {
  return track.lit && !is2d;
}

function trackUniforms(track: Track, { map, is2d }: Dressing): Record<string, unknown> {
  const { emitter } = track;
  const opening = "angle" in emitter ? emitter.angle : "spread" in emitter ? emitter.spread : 0;
  const radius = "radius" in emitter ? emitter.radius : 0;
  return {
    emitterShape: SHAPE_CODES[emitter.type],
    emitterExtent: extentOf(emitter),
    emitterRound: [radius, MathUtils.degToRad(opening), Number("hollow" in emitter && emitter.hollow)],
    emitterMatrix: emitterMatrix(track),
    lifetimeRange: track.lifetime,
    speedRange: track.speed,
    sizeRange: track.size,
    angleRange: track.angle.map(MathUtils.degToRad),
    spinRange: track.spin.map(MathUtils.degToRad),
    particleDrag: track.drag,
    particleLook: LOOK_CODES[track.look],
    particleStretch: track.stretch,
    particleDepth: is2d ? 0 : 1,
    particleSheet: [track.columns, track.rows, FRAME_CODES[track.frames], track.frameRate],
    particleSprite: SPRITES.indexOf(map || track.look === "mesh" ? "square" : track.sprite),
    particleSoftness: softnessOf(track, is2d),
    particleCutoff: track.blend === "cutout" ? 0.5 : 0.002,
    particleAdds: track.blend === "additive",
  };
}

function softnessOf({ softness, blend }: Track, is2d: boolean): number {
  return is2d || blend === "cutout" ? 0 : softness;
}

/** One of three's materials, made to draw the particles of one track in one run. */
export class ParticleMaterial {
  readonly three: ThreeMaterial;
  /** Those that change from frame to frame. */
  readonly live = {
    firstBirth: { value: 0 },
    firstLoop: { value: 0 },
    effectClock: { value: new Vector2() },
    trailClock: { value: new Vector2() },
    particleGravity: { value: new Vector3() },
    particleSwirl: { value: new Vector3() },
    particleTint: { value: new Vector4() },
  };
  private readonly uniforms: Record<string, IUniform> = { ...this.live, ...SCENE_DEPTH_UNIFORMS };

  constructor(readonly isLit: boolean) {
    this.three = isLit ? new MeshStandardMaterial({ roughness: 0.9 }) : new MeshBasicMaterial();
    // Even cut-outs, which keeps them out of the passes that would draw them with another vertex shader.
    this.three.transparent = this.three.forceSinglePass = true;
    this.three.customProgramCacheKey = () => "particles";
    const { uniforms } = this;
    this.three.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, uniforms);
      patchForParticles(shader);
    };
  }

  /** `shared` holds the uniforms that all runs of the track have in common. */
  show(track: Track, dressing: Dressing, shared: Record<string, unknown>): void {
    const { three } = this;
    const { map = null, is2d } = dressing;
    for (const [name, value] of Object.entries({ ...trackUniforms(track, dressing), ...shared })) {
      this.uniforms[name] ??= { value };
      this.uniforms[name].value = value;
    }
    const side = track.look === "mesh" ? FrontSide : DoubleSide;
    if (side !== three.side || (map === null) !== (three.map === null)) three.needsUpdate = true;
    const isSolid = track.blend === "cutout";
    const blending = track.blend === "additive" ? AdditiveBlending : NormalBlending;
    three.setValues({ map, side, blending, depthWrite: isSolid && !is2d, depthTest: !is2d });
    Object.assign(three, { readsSceneDepth: softnessOf(track, is2d) > 0 ? "fading" : undefined });
  }

  dispose(): void {
    const { three } = this;
    const shader = `${three.type} ${three.side} ${three.map !== null}`;
    retired.get(shader)?.dispose();
    retired.set(shader, three);
  }
}
