import {
  type Box3,
  Euler,
  MathUtils,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  Quaternion,
  Ray,
  Vector3,
} from "three";
import { Signal } from "../plugin/index.ts";
import type { Point, Rectangle } from "./input-events.ts";

/** The camera looks at `target` from `distance` away. Angles are in radians. */
export interface ViewPose {
  readonly target: Readonly<Vector3>;
  readonly yaw: number;
  readonly pitch: number;
  readonly distance: number;
  /** "axis" is an orthographic view that lasts only until the camera is turned. */
  readonly projection: "perspective" | "orthographic" | "axis";
}

export interface ViewSize {
  readonly width: number;
  readonly height: number;
}

export interface ScreenPoint extends Point {
  /** Metres ahead of the camera. */
  readonly depth: number;
  readonly inFront: boolean;
}

const FIELD_OF_VIEW = 46;
const HALF_HEIGHT_PER_METRE = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));

/** Of a flat camera, in CSS pixels for each pixel of the scene. */
export const ZOOM_RANGE = { min: 1 / 64, max: 64 } as const;
/** A flat camera's distance stands for its zoom, whatever the size of the view. This one is 100%. */
const ACTUAL_SIZE_DISTANCE = 1024;
/** In 2D, Z only layers things, so all of it that anyone would use is in view. */
const FLAT_REACH = 1e6;
/** Framing a small sprite stops here, where there is still something around it. */
const CLOSEST_FRAMING = 8;

/** The nearest pose that looks straight at the XY plane. */
function flatten({ target, distance }: ViewPose): ViewPose {
  return {
    target: target.clone().setZ(0),
    yaw: 0,
    pitch: 0,
    distance: MathUtils.clamp(
      distance,
      ACTUAL_SIZE_DISTANCE / ZOOM_RANGE.max,
      ACTUAL_SIZE_DISTANCE / ZOOM_RANGE.min,
    ),
    projection: "orthographic",
  };
}

/** The scene view's camera, and the conversions between its pixels and the world. */
export class ViewCamera {
  readonly changed = new Signal();
  /** Derived from the pose. Read them, and never write them. */
  readonly eye = new Vector3();
  readonly orientation = new Quaternion();
  readonly forward = new Vector3();
  readonly right = new Vector3();
  readonly up = new Vector3();
  private current: ViewPose = {
    target: new Vector3(0, 0.5, 0),
    yaw: 0.6,
    pitch: -0.36,
    distance: 14,
    projection: "perspective",
  };
  private readonly initial: ViewPose;
  private readonly perspective = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly orthographic = new OrthographicCamera();

  /** A flat camera is a 2D scene's. Whatever it is told, it only pans and zooms. */
  constructor(
    private readonly size: () => ViewSize,
    readonly flat = false,
  ) {
    this.set(flat ? { target: new Vector3(), distance: ACTUAL_SIZE_DISTANCE } : {});
    this.initial = this.current;
  }

  /** False while the camera is where every new scene starts. */
  get hasMoved(): boolean {
    return this.current !== this.initial;
  }

  get pose(): ViewPose {
    return this.current;
  }

  get isOrthographic(): boolean {
    return this.current.projection !== "perspective";
  }

  /** The CSS pixels that one unit covers at the target. */
  get zoom(): number {
    return 1 / this.scaleAtDepth(this.current.distance);
  }

  distanceAtZoom(zoom: number): number {
    return (this.current.distance * this.zoom) / zoom;
  }

  set(change: Partial<ViewPose>): void {
    const wanted = { ...this.current, ...change };
    const pose = this.flat ? flatten(wanted) : wanted;
    if (![pose.yaw, pose.pitch, pose.distance, pose.target.lengthSq()].every(Number.isFinite)) return;
    const pitch = MathUtils.clamp(pose.pitch, -Math.PI / 2, Math.PI / 2);
    this.current = { ...pose, pitch, distance: MathUtils.clamp(pose.distance, 0.01, 1e7) };
    this.orientation.setFromEuler(new Euler(pitch, pose.yaw, 0, "YXZ"));
    this.forward.set(0, 0, -1).applyQuaternion(this.orientation);
    this.right.set(1, 0, 0).applyQuaternion(this.orientation);
    this.up.set(0, 1, 0).applyQuaternion(this.orientation);
    this.eye.copy(pose.target).addScaledVector(this.forward, -this.current.distance);
    this.changed.emit();
  }

  /** The projection to use once the camera has been turned. */
  get freeProjection(): ViewPose["projection"] {
    return this.current.projection === "axis" ? "perspective" : this.current.projection;
  }

  /** A flat camera has no use for the eye: it centres on the target and keeps its zoom. */
  lookAt(eye: Vector3, target: Vector3): void {
    const offset = eye.clone().sub(target);
    this.set({
      target: target.clone(),
      yaw: Math.atan2(offset.x, offset.z),
      pitch: -Math.atan2(offset.y, Math.hypot(offset.x, offset.z)),
      distance: this.flat ? this.current.distance : offset.length(),
      projection: this.freeProjection,
    });
  }

  /** The target and distance at which a box fills the view. */
  framing(bounds: Box3): Pick<ViewPose, "target" | "distance"> {
    const { width, height } = this.size();
    if (this.flat) {
      const { x, y } = bounds.getSize(new Vector3());
      const fit = 0.8 * Math.min(width / x, height / y);
      // A whole number keeps pixel art even. What has no size is only brought to the middle.
      const zoom = fit === Infinity ? this.zoom : fit < 1 ? fit : Math.min(Math.floor(fit), CLOSEST_FRAMING);
      return { target: bounds.getCenter(new Vector3()), distance: this.distanceAtZoom(zoom) };
    }
    const diagonal = bounds.getSize(new Vector3()).length();
    // A lone light or empty node has no size, and is shown with some room around it.
    const radius = diagonal > 1e-6 ? diagonal / 2 : 1.5;
    const halfAngle = Math.atan(HALF_HEIGHT_PER_METRE * Math.min(1, width / height));
    return { target: bounds.getCenter(new Vector3()), distance: (radius * 1.1) / Math.sin(halfAngle) };
  }

  /** The three.js camera for this pose. It is the same object each time, brought up to date. */
  toThree(): PerspectiveCamera | OrthographicCamera {
    const { width, height } = this.size();
    const camera = this.isOrthographic ? this.orthographic : this.perspective;
    const halfHeight = height / this.zoom / 2;
    const halfWidth = (halfHeight * width) / height;
    Object.assign(this.orthographic, {
      left: -halfWidth,
      right: halfWidth,
      top: halfHeight,
      bottom: -halfHeight,
    });
    this.perspective.aspect = width / height;
    camera.near = this.near;
    camera.far = this.far;
    camera.position.copy(this.eye);
    camera.quaternion.copy(this.orientation);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }

  /** An orthographic view also shows what is behind its eye, or zooming in would cut into the level. */
  get near(): number {
    return this.isOrthographic ? -this.far : MathUtils.clamp(this.current.distance / 200, 0.005, 50);
  }

  private get far(): number {
    if (this.flat) return FLAT_REACH;
    return Math.max(this.isOrthographic ? 1000 : 10_000, this.current.distance * 20);
  }

  /** The length in the world that one pixel covers at a point. */
  metresPerPixel(at: Readonly<Vector3>): number {
    return this.scaleAtDepth(Math.max(this.depthOf(at), this.near));
  }

  toScreen(point: Readonly<Vector3>): ScreenPoint {
    const { width, height } = this.size();
    const depth = this.depthOf(point);
    const scale = this.scaleAtDepth(Math.abs(depth) < 1e-9 ? 1e-9 : depth);
    return {
      x: width / 2 + (point.dot(this.right) - this.eye.dot(this.right)) / scale,
      y: height / 2 - (point.dot(this.up) - this.eye.dot(this.up)) / scale,
      depth,
      inFront: depth > this.near,
    };
  }

  /** The point under a pixel, at a distance ahead of the camera. */
  fromScreen({ x, y }: Point, depth: number): Vector3 {
    const { width, height } = this.size();
    const scale = this.scaleAtDepth(depth);
    return this.eye
      .clone()
      .addScaledVector(this.forward, depth)
      .addScaledVector(this.right, (x - width / 2) * scale)
      .addScaledVector(this.up, (height / 2 - y) * scale);
  }

  rayAt(point: Point): Ray {
    if (this.isOrthographic) return new Ray(this.fromScreen(point, this.near), this.forward.clone());
    return new Ray(this.eye.clone(), this.fromScreen(point, 1).sub(this.eye).normalize());
  }

  /** The planes around all that shows within a rectangle, with their normals pointing inwards. */
  frustumOf({ min, max }: Rectangle): Plane[] {
    const corners = [min, { x: min.x, y: max.y }, max, { x: max.x, y: min.y }];
    const depth = this.current.distance;
    const sides = corners.map((corner, index) => {
      const [from, to] = [
        this.fromScreen(corner, depth),
        this.fromScreen(corners[(index + 1) % 4] as Point, depth),
      ];
      const inwards = this.directionTo(from).cross(to.sub(from)).normalize().negate();
      return new Plane().setFromNormalAndCoplanarPoint(inwards, from);
    });
    return [...sides, new Plane(this.forward.clone(), -this.eye.dot(this.forward) - this.near)];
  }

  /** The unit direction in which the camera sees a point. */
  directionTo(point: Readonly<Vector3>): Vector3 {
    return this.isOrthographic ? this.forward.clone() : point.clone().sub(this.eye).normalize();
  }

  depthOf(point: Readonly<Vector3>): number {
    return point.dot(this.forward) - this.eye.dot(this.forward);
  }

  private scaleAtDepth(depth: number): number {
    if (this.flat) return this.current.distance / ACTUAL_SIZE_DISTANCE;
    return (
      (2 * HALF_HEIGHT_PER_METRE * (this.isOrthographic ? this.current.distance : depth)) / this.size().height
    );
  }
}
