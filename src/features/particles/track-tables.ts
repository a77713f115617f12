import { Color, DataTexture, FloatType, RGBAFormat, SRGBColorSpace } from "three";
import { sampleCurve, sampleGradient } from "../../document/index.ts";
import type { Track } from "./effect.ts";
import { BIRTHS_IN_ROW, LIFE_SAMPLES } from "./particle-shader.ts";
import type { TrackPlan } from "./plan.ts";
import { laneValue } from "./schedule.ts";

export function floatTexture(width: number, height: number, numbers: Float32Array): DataTexture {
  const texture = new DataTexture(numbers, width, height, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

function birthTexture({ track, schedule: { births, duration } }: TrackPlan): DataTexture {
  const count = Math.max(births.length, 1);
  const [width, height] = [Math.min(count, BIRTHS_IN_ROW), Math.ceil(count / BIRTHS_IN_ROW)];
  const numbers = new Float32Array(width * height * 4);
  births.forEach((time, index) => {
    numbers[index * 4] = time;
    numbers[index * 4 + 1] = laneValue(track, "size", time / duration);
    numbers[index * 4 + 2] = laneValue(track, "speed", time / duration);
    numbers[index * 4 + 3] = laneValue(track, "lifetime", time / duration);
  });
  return floatTexture(width, height, numbers);
}

/** A row of linear colours, and a row of sizes and glows. */
function lifeTexture({ color, sizeOverLife, glowOverLife }: Track): DataTexture {
  const numbers = new Float32Array(LIFE_SAMPLES * 8);
  const linear = new Color();
  for (let index = 0; index < LIFE_SAMPLES; index++) {
    const share = index / (LIFE_SAMPLES - 1);
    const [red, green, blue, alpha] = sampleGradient(color, share);
    numbers.set([...linear.setRGB(red, green, blue, SRGBColorSpace), alpha], index * 4);
    numbers.set(
      [sampleCurve(sizeOverLife, share), sampleCurve(glowOverLife, share)],
      (LIFE_SAMPLES + index) * 4,
    );
  }
  return floatTexture(LIFE_SAMPLES, 2, numbers);
}

const held = new WeakMap<TrackPlan, TrackTables>();

/** What the GPU looks up of a track. However many nodes play it, it is there once. */
export class TrackTables {
  readonly birthMap: DataTexture;
  readonly lifeMap: DataTexture;
  private holders = 0;

  private constructor(plan: TrackPlan) {
    this.birthMap = birthTexture(plan);
    this.lifeMap = lifeTexture(plan.track);
  }

  static hold(plan: TrackPlan): TrackTables {
    const tables = held.get(plan) ?? new TrackTables(plan);
    held.set(plan, tables);
    tables.holders++;
    return tables;
  }

  release(): void {
    if (--this.holders > 0) return;
    this.birthMap.dispose();
    this.lifeMap.dispose();
  }
}
