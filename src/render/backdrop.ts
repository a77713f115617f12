import {
  type Camera,
  CustomBlending,
  Group,
  Matrix3,
  Matrix4,
  Mesh,
  OrthographicCamera,
  PlaneGeometry,
  ShaderMaterial,
  ShadowMaterial,
  type Texture,
  Vector2,
  Vector3,
} from "three";
import { srgbChannels } from "../document/index.ts";
import { BACKDROP_FRAGMENT_SHADER } from "./backdrop-shader.ts";
import { createScreenTriangle, SCREEN_VERTEX_SHADER } from "./screen-triangle.ts";
import type { Focus } from "./sun-shadow.ts";
import type { EnvironmentDescription } from "./surroundings.ts";

const RED = new Vector3(1, 0.365, 0.424);
const GREEN = new Vector3(0.545, 0.878, 0.29);
const BLUE = new Vector3(0.357, 0.616, 1);

/** By the axis that the plane faces. */
const GRID_PLANES = {
  x: { toGrid: new Matrix3(0, 1, 0, 1, 0, 0, 0, 0, 1), alongU: GREEN, alongV: BLUE },
  y: { toGrid: new Matrix3(), alongU: RED, alongV: BLUE },
  z: { toGrid: new Matrix3(1, 0, 0, 0, 0, 1, 0, 1, 0), alongU: RED, alongV: GREEN },
};

const BEHIND_EVERYTHING = { depthTest: false, depthWrite: false } as const;

/**
 * The sky, the ground and its grid. They are painted first and write no depth, so they can't flicker
 * through a floor at ground level, and they hide nothing that lies below it.
 */
export class Backdrop {
  readonly stage = new Group();
  private readonly uniforms = {
    cameraWorld: { value: new Matrix4() },
    halfView: { value: new Vector2() },
    orthographic: { value: false },
    toGrid: { value: new Matrix3() },
    colorAlongU: { value: RED },
    colorAlongV: { value: BLUE },
    gridStrength: { value: 1 },
    reach: { value: 1 },
    zenith: { value: new Vector3() },
    horizon: { value: new Vector3() },
    ground: { value: new Vector3() },
    exposure: { value: 1 },
    panorama: { value: null as Texture | null },
    showsPanorama: { value: false },
    panoramaTurn: { value: 0 },
    asLight: { value: false },
    fogTint: { value: new Vector3() },
    fogRange: { value: new Vector2() },
  };
  private readonly sky = createScreenTriangle(
    new ShaderMaterial({
      ...BEHIND_EVERYTHING,
      uniforms: this.uniforms,
      vertexShader: SCREEN_VERTEX_SHADER,
      fragmentShader: BACKDROP_FRAGMENT_SHADER,
    }),
  );
  // Custom blending, unlike `transparent`, blends while keeping the object among those drawn first.
  private readonly shadowCatcher = new Mesh(
    new PlaneGeometry(1, 1).rotateX(-Math.PI / 2),
    new ShadowMaterial({ ...BEHIND_EVERYTHING, transparent: false, blending: CustomBlending }),
  );

  constructor() {
    this.sky.renderOrder = -2;
    this.shadowCatcher.renderOrder = -1;
    this.shadowCatcher.receiveShadow = true;
    this.stage.add(this.sky, this.shadowCatcher);
  }

  prepare(camera: Camera, focus: Focus, grid: boolean, environment: EnvironmentDescription): void {
    this.surround(environment);
    const { uniforms } = this;
    const orthographic = camera instanceof OrthographicCamera;
    const projection = camera.projectionMatrix.elements;
    uniforms.cameraWorld.value.copy(camera.matrixWorld);
    uniforms.halfView.value.set(1 / projection[0], 1 / projection[5]);
    uniforms.orthographic.value = orthographic;
    uniforms.gridStrength.value = grid ? 1 : 0;
    uniforms.reach.value = Math.max(1, Math.abs(camera.matrixWorld.elements[13]) / 10);

    // Seen exactly from the side, the ground is a line, so the grid stands up to face the view.
    const back = new Vector3().setFromMatrixColumn(camera.matrixWorld, 2);
    const facing =
      !orthographic || Math.abs(back.y) > 0.02 ? "y" : Math.abs(back.x) > Math.abs(back.z) ? "x" : "z";
    uniforms.toGrid.value = GRID_PLANES[facing].toGrid;
    uniforms.colorAlongU.value = GRID_PLANES[facing].alongU;
    uniforms.colorAlongV.value = GRID_PLANES[facing].alongV;

    this.shadowCatcher.position.set(focus.target.x, 0, focus.target.z);
    this.shadowCatcher.scale.setScalar(Math.max(focus.distance, 15) * 8);
  }

  drawAsLight(asLight: boolean): void {
    this.uniforms.asLight.value = asLight;
    // The same shade takes more from light than from an sRGB colour.
    this.shadowCatcher.material.opacity = asLight ? 0.72 : 0.5;
  }

  dispose(): void {
    for (const { geometry, material } of [this.sky, this.shadowCatcher]) {
      geometry.dispose();
      material.dispose();
    }
  }

  private surround({ sky, panorama, fog, exposure }: EnvironmentDescription): void {
    const { uniforms } = this;
    for (const part of ["zenith", "horizon", "ground"] as const)
      uniforms[part].value.fromArray(srgbChannels(sky[part]));
    uniforms.exposure.value = exposure;
    uniforms.panorama.value = panorama?.shown ? panorama.texture : null;
    uniforms.showsPanorama.value = panorama?.shown === true;
    uniforms.panoramaTurn.value = panorama?.turn ?? 0;
    uniforms.fogRange.value.set(fog?.start ?? 0, fog?.end ?? 0);
    if (fog) uniforms.fogTint.value.fromArray(srgbChannels(fog.color));
  }
}
