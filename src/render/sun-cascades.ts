import type { Camera, Vector3 } from "three";
import { SunLight } from "three/addons/lights/SunLight.js";

const MAP_SIZE = 2048;

/** A sun whose shadows are two maps along the view: a fine one near the eye, and a coarse one beyond. */
export class SunCascades {
  readonly light = new SunLight();
  private fit = "";

  constructor() {
    const { shadow } = this.light;
    shadow.mapSize.set(MAP_SIZE, MAP_SIZE);
    shadow.autoUpdate = false;
    shadow.radius = 1.5;
  }

  /** The casters changed. */
  invalidate(): void {
    this.fit = "";
  }

  aim(direction: Vector3, camera: Camera, distance: number): void {
    const fit = [
      distance,
      ...direction,
      ...camera.matrixWorld.elements,
      ...camera.projectionMatrix.elements,
    ].join();
    if (fit === this.fit) return;
    this.fit = fit;
    const { position, shadow } = this.light;
    position.copy(direction).negate();
    shadow.camera.far = distance;
    // One offset serves both maps. It is about a texel of the coarse one.
    shadow.normalBias = (distance * 1.6) / MAP_SIZE;
    shadow.bias = -0.25 / MAP_SIZE;
    shadow.needsUpdate = true;
  }
}
