import {
  BackSide,
  BufferAttribute,
  BufferGeometry,
  FrontSide,
  type Matrix4,
  type Side,
  Vector3,
} from "three";
import { MeshBVH } from "three-mesh-bvh";
import type { Point, ViewCamera } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { areaVector, type Face, type PolyMesh, triangulate } from "../meshes/schema.ts";

interface Triangles {
  readonly tree: MeshBVH;
  /** For each triangle, its face. */
  readonly faces: readonly number[];
}

const knownTriangles = new WeakMap<PolyMesh, Triangles>();

function trianglesOf(mesh: PolyMesh): Triangles {
  const known = knownTriangles.get(mesh);
  if (known) return known;
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(Float32Array.from(mesh.vertices.flat()), 3))
    .setIndex(mesh.faces.flatMap((face) => triangulate(mesh, face)));
  const faces = mesh.faces.flatMap(({ corners }, face) => corners.slice(2).map(() => face));
  const triangles = { tree: new MeshBVH(geometry, { indirect: true }), faces };
  knownTriangles.set(mesh, triangles);
  return triangles;
}

export interface FaceHit {
  readonly face: number;
  readonly point: Vector3;
}

/** One node's polygons as a camera sees them. They are the solid's own, without any cutter. */
export class MeshView {
  /** Each vertex, in the world. */
  readonly points: readonly Vector3[];
  private readonly toWorld: Matrix4;
  private readonly toLocal: Matrix4;

  constructor(
    readonly camera: ViewCamera,
    node: SceneNode,
    readonly mesh: PolyMesh,
  ) {
    this.toWorld = node.worldMatrix();
    this.toLocal = node.worldMatrix().invert();
    this.points = mesh.vertices.map((vertex) => new Vector3(...vertex).applyMatrix4(this.toWorld));
  }

  point(vertex: number): Vector3 {
    return this.points[vertex] as Vector3;
  }

  cornersOf(face: number): Vector3[] {
    return (this.mesh.faces[face] as Face).corners.map((corner) => this.point(corner));
  }

  /** A point that is on a face, also if that is concave. */
  pointWithin(face: number): Vector3 {
    const polygon = this.mesh.faces[face] as Face;
    const corners =
      polygon.corners.length === 4 ? polygon.corners : triangulate(this.mesh, polygon).slice(0, 3);
    return corners
      .reduce((sum, corner) => sum.add(this.point(corner)), new Vector3())
      .divideScalar(corners.length);
  }

  looksAtCamera(face: number): boolean {
    const polygon = this.mesh.faces[face] as Face;
    const sight = this.camera
      .directionTo(this.point(polygon.corners[0] as number))
      .transformDirection(this.toLocal);
    return areaVector(this.mesh, polygon).dot(sight) < 0;
  }

  /** The face under a pixel. One that looks away counts only if nothing else is there, as it is not drawn. */
  faceAt(at: Point): FaceHit | undefined {
    return this.hit(at, FrontSide) ?? this.hit(at, BackSide);
  }

  /** False if the mesh itself hides a point, or it is behind the camera. */
  shows(point: Vector3): boolean {
    const { camera } = this;
    const at = camera.toScreen(point);
    const blocker = at.inFront && this.hit(at, FrontSide);
    // The ray to a vertex grazes the faces around it, so they get a few pixels' worth of slack.
    return (
      at.inFront && (!blocker || camera.depthOf(blocker.point) > at.depth - camera.metresPerPixel(point) * 3)
    );
  }

  private hit(at: Point, side: Side): FaceHit | undefined {
    if (this.mesh.faces.length === 0) return undefined;
    const { tree, faces } = trianglesOf(this.mesh);
    const hit = tree.raycastFirst(this.camera.rayAt(at).applyMatrix4(this.toLocal), side);
    return hit
      ? { face: faces[hit.faceIndex as number] as number, point: hit.point.applyMatrix4(this.toWorld) }
      : undefined;
  }
}
