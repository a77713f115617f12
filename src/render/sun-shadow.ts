import { type Box3, type DirectionalLight, MathUtils, Matrix4, Sphere, Vector3 } from "three";

/** What the viewer is looking at, which is where detail is spent. */
export interface Focus {
  readonly target: Readonly<Vector3>;
  readonly distance: number;
}

const MAP_SIZE = 2048;
const UP = new Vector3(0, 1, 0);

/** Fits one shadow map around the focus. The fit changes in steps, so most frames reuse the last map. */
export class SunShadow {
  private fit = "";

  constructor(private readonly light: DirectionalLight) {
    const { shadow } = light;
    shadow.mapSize.set(MAP_SIZE, MAP_SIZE);
    shadow.autoUpdate = false;
    shadow.radius = 2.5;
  }

  /** The casters changed. */
  invalidate(): void {
    this.fit = "";
  }

  aim(direction: Vector3, focus: Focus, casters: Readonly<Box3>): void {
    const inView = Math.max(focus.distance * 1.5, 20);
    const all = casters.getBoundingSphere(new Sphere());
    // A level that is smaller than the view gets the whole map to itself.
    const wanted =
      !all.isEmpty() && all.radius * 1.15 < inView ? all : new Sphere(focus.target.clone(), inView);
    const radius = 1.3 ** Math.ceil(Math.log(Math.max(wanted.radius * 1.1, 8)) / Math.log(1.3));
    // A step is a whole number of texels, so that shadows' edges don't crawl as the view moves.
    const step = radius / 8;
    const toWorld = new Matrix4().lookAt(new Vector3(), direction, UP);
    const centre = wanted.center.clone().applyMatrix4(toWorld.clone().transpose()).divideScalar(step).round();
    const fit = [radius, ...centre, ...direction].join();
    if (fit === this.fit) return;
    this.fit = fit;

    const { light } = this;
    const { shadow } = light;
    centre.multiplyScalar(step).applyMatrix4(toWorld);
    // A tower well outside the view can still throw its shadow into it.
    const back = MathUtils.clamp(all.center.distanceTo(centre) + all.radius, radius, radius * 20);
    light.position.copy(centre).addScaledVector(direction, -back);
    light.target.position.copy(centre);
    Object.assign(shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius });
    shadow.camera.near = 0;
    shadow.camera.far = back + radius * 8;
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (radius * 2 * 2.5) / MAP_SIZE;
    shadow.needsUpdate = true;
  }
}
