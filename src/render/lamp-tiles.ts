// Three compiles the number of lights into every shader, and each costs every pixel. Here lights are data instead: the
// picture is cut into tiles, each with a list of the lights that can reach it, and one loop in the shader reads that.
import {
  type Camera,
  Color,
  DataTexture,
  FloatType,
  Frustum,
  MathUtils,
  Matrix4,
  OrthographicCamera,
  RGBAFormat,
  Sphere,
  Vector3,
} from "three";
import { LAMP_DECLARATIONS, LAMP_LAYOUT, LAMP_LOOP } from "./lamp-shader.ts";
import type { Lamp } from "./light-sources.ts";
import type { Focus } from "./sun-shadow.ts";
import type { SurfaceCode } from "./surface-looks.ts";

const { width, columns, rows, slots, lampsAt, mostLamps } = LAMP_LAYOUT;
const FLOATS_PER_LAMP = 16;
const NEAREST = 1e-3;

type TileRange = readonly [left: number, bottom: number, right: number, top: number];
const ALL_TILES: TileRange = [0, 0, columns - 1, rows - 1];

const [point, color] = [new Vector3(), new Color()];

/** All that a lamp can light. Undefined if that has no end. */
export function reachOf({ description, position, direction }: Lamp): Sphere | undefined {
  if (description.kind === "directional" || description.range === 0) return undefined;
  const { range } = description;
  if (description.kind === "point" || description.outerAngle > 50) return new Sphere(position, range);
  const radius = range / (2 * Math.cos(description.outerAngle * MathUtils.DEG2RAD));
  return new Sphere(position.clone().addScaledVector(direction, radius), radius);
}

/** How much a lamp matters: its brightness at the eye or at what is looked at, whichever is nearer. */
function weightOf({ description, position }: Lamp, eye: Readonly<Vector3>, focus: Focus): number {
  if (description.kind === "directional") return Number.MAX_VALUE;
  const squared = Math.min(position.distanceToSquared(eye), position.distanceToSquared(focus.target));
  return description.intensity / (1 + squared);
}

function tilesUnder({ center, radius }: Sphere, camera: Camera): TileRange {
  const { x, y, z } = point.copy(center).applyMatrix4(camera.matrixWorldInverse);
  const nearest = camera instanceof OrthographicCamera ? Infinity : -NEAREST;
  const [low, high] = [new Vector3(1, 1, 0), new Vector3(-1, -1, 0)];
  for (const side of [-radius, radius]) {
    for (const depth of [-radius, radius]) {
      point.set(x + side, y + side, Math.min(z + depth, nearest)).applyMatrix4(camera.projectionMatrix);
      low.min(point);
      high.max(point);
    }
  }
  const tile = (clip: number, count: number): number =>
    MathUtils.clamp(Math.floor((clip * 0.5 + 0.5) * count), 0, count - 1);
  return [tile(low.x, columns), tile(low.y, rows), tile(high.x, columns), tile(high.y, rows)];
}

/** The lamps of one picture, as its shaders read them. */
export class LampTiles {
  /** The most important first. */
  shining: Lamp[] = [];
  private readonly data = new Float32Array(lampsAt * 4 + mostLamps * FLOATS_PER_LAMP);
  private readonly counts = new Uint8Array(columns * rows);
  private readonly texture = new DataTexture(
    this.data,
    width,
    this.data.length / 4 / width,
    RGBAFormat,
    FloatType,
  );
  private readonly uniforms = {
    lampData: { value: this.texture },
    hasLamps: { value: false },
    lampProjection: { value: new Matrix4() },
  };
  readonly code: SurfaceCode = {
    key: "lamps",
    uniforms: this.uniforms,
    declarations: LAMP_DECLARATIONS,
    afterSun: LAMP_LOOP,
  };

  /** A lamp that finds one of its tiles full is left out of all, so that no tile's edge ever shows. */
  choose(lamps: readonly Lamp[], camera: Camera, focus: Focus, perTile: number): void {
    this.shining = [];
    this.uniforms.hasLamps.value = lamps.length > 0;
    if (lamps.length === 0) return;
    this.uniforms.lampProjection.value.copy(camera.projectionMatrix);
    this.counts.fill(0);
    this.data.fill(-1, 0, lampsAt * 4);
    for (const { lamp, reach } of this.inView(lamps, camera, focus)) {
      if (this.shining.length === mostLamps) break;
      if (!this.enter(reach ? tilesUnder(reach, camera) : ALL_TILES, Math.min(perTile, slots))) continue;
      this.write(lamp, camera.matrixWorldInverse);
      this.shining.push(lamp);
    }
    this.texture.needsUpdate = true;
  }

  /** Has the shaders pass these numbers to `LAMP_SHADE`, for one of the lamps that shine. */
  shade(lamp: Lamp, shade: readonly [slot: number, far: number]): void {
    this.data.set(shade, lampsAt * 4 + this.shining.indexOf(lamp) * FLOATS_PER_LAMP + 12);
    this.texture.needsUpdate = true;
  }

  dispose(): void {
    this.texture.dispose();
  }

  private inView(lamps: readonly Lamp[], camera: Camera, focus: Focus): { lamp: Lamp; reach?: Sphere }[] {
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const eye =
      camera instanceof OrthographicCamera
        ? focus.target
        : new Vector3().setFromMatrixPosition(camera.matrixWorld);
    return lamps
      .flatMap((lamp) => {
        const reach = reachOf(lamp);
        if (lamp.description.intensity === 0 || (reach && !frustum.intersectsSphere(reach))) return [];
        return { lamp, weight: weightOf(lamp, eye, focus), ...(reach && { reach }) };
      })
      .sort((a, b) => b.weight - a.weight || (a.lamp.id < b.lamp.id ? -1 : 1));
  }

  /** Lists the next lamp in these tiles, if all have room. */
  private enter([left, bottom, right, top]: TileRange, room: number): boolean {
    const { counts, data } = this;
    for (let row = bottom; row <= top; row++)
      for (let tile = row * columns + left; tile <= row * columns + right; tile++)
        if ((counts[tile] as number) >= room) return false;
    for (let row = bottom; row <= top; row++)
      for (let tile = row * columns + left; tile <= row * columns + right; tile++)
        data[tile * slots + (counts[tile] as number)++] = this.shining.length;
    return true;
  }

  private write({ description, position, direction }: Lamp, toView: Matrix4): void {
    const { data } = this;
    const at = lampsAt * 4 + this.shining.length * FLOATS_PER_LAMP;
    const back = direction.clone().transformDirection(toView).negate();
    const isSun = description.kind === "directional";
    (isSun ? back : point.copy(position).applyMatrix4(toView)).toArray(data, at);
    data[at + 3] = isSun ? -1 : description.range;
    color
      .set(description.color)
      .multiplyScalar(description.intensity)
      .toArray(data, at + 4);
    back.toArray(data, at + 8);
    // Cosines of the cone's edge and of where it starts to fade. Any direction is within those of other lamps.
    const isSpot = description.kind === "spot";
    const outer = isSpot ? description.outerAngle * MathUtils.DEG2RAD : 0;
    const inner = isSpot ? Math.min(description.innerAngle * MathUtils.DEG2RAD, outer * 0.999) : 0;
    data[at + 7] = isSpot ? Math.cos(outer) : -3;
    data[at + 11] = isSpot ? Math.cos(inner) + 1e-6 : -2;
    data[at + 12] = -1;
  }
}
