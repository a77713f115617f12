import { type Camera, Frustum, MathUtils, Matrix4, Quaternion, Sphere, Vector3 } from "three";

/** In radians: how far the camera may turn before the cells in sight are chosen again. */
const MOST_TURN = 12 * MathUtils.DEG2RAD;
/** In heights of a model. One that is out of view by less may throw its shadow in. */
const SHADOW_REACH = 3;

const [scratch, position, rotation, scale] = [new Matrix4(), new Vector3(), new Quaternion(), new Vector3()];
const sphere = new Sphere();

/** What a camera sees, in a node's space, with enough to spare that it holds for the next frames too. */
export class Sight {
  readonly eye = new Vector3();
  private readonly rotation = new Quaternion();
  private readonly projection: Matrix4;
  private readonly frustum: Frustum;

  /** `slack` is how far the camera may move. */
  constructor(
    camera: Camera,
    toLocal: Matrix4,
    private readonly slack: number,
  ) {
    const pose = new Matrix4().multiplyMatrices(toLocal, camera.matrixWorld);
    pose.decompose(this.eye, this.rotation, scale);
    this.projection = camera.projectionMatrix.clone();
    this.frustum = new Frustum().setFromProjectionMatrix(pose.invert().premultiply(this.projection));
    // The near and far planes follow the editor's zoom, and distance has a limit of its own.
    for (const plane of this.frustum.planes.slice(4)) plane.constant = Infinity;
  }

  holdsFor(camera: Camera, toLocal: Matrix4): boolean {
    scratch.multiplyMatrices(toLocal, camera.matrixWorld).decompose(position, rotation, scale);
    const isSameLens = [0, 5, 8, 9, 11].every(
      (at) => camera.projectionMatrix.elements[at] === this.projection.elements[at],
    );
    return (
      isSameLens && position.distanceTo(this.eye) < this.slack && rotation.angleTo(this.rotation) < MOST_TURN
    );
  }

  /** Whether anything within `reach` of some origins may come into view, with an origin nearer than `limit`. */
  mayShow(origins: Sphere, reach: number, limit: number): boolean {
    const distance = origins.center.distanceTo(this.eye);
    if (distance - origins.radius - this.slack > limit) return false;
    const spare = reach * SHADOW_REACH + this.slack + (distance + this.slack) * MOST_TURN;
    return this.frustum.intersectsSphere(sphere.set(origins.center, origins.radius + spare));
  }
}
