// A doorway's cutter is meant to lie exactly in the wall's faces. But its corners come through a matrix and are off
// in their last digits, and even for faces that do coincide, the engine may leave a skin of no thickness. So no two
// solids go in with a plane in common: the later one's face is moved by a hair, to the side that leaves no skin.
// Along an axis the hair is taken back afterwards, which is exact. On a slant it stays, and is 0.06 mm.
import { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import { faceNormal, type PolyMesh, vertexAt } from "../meshes/schema.ts";

/** In metres. Positions are stored to a millionth. */
const NEARLY = 2e-5;
/** Eight steps of a single-precision number, as a share of it. */
const HAIR = 2 ** -20;

/** The coordinates that have been seen along one axis. */
class Coordinates {
  private readonly byBucket = new Map<number, number>();
  private readonly bySingle = new Map<number, number>();

  /** An earlier coordinate that is nearly this one, or else this one. */
  settle(value: number): number {
    const bucket = Math.round(value / NEARLY);
    for (const step of [0, -1, 1]) {
      const known = this.byBucket.get(bucket + step);
      if (known !== undefined && Math.abs(known - value) <= NEARLY) return known;
    }
    this.byBucket.set(bucket, value);
    return this.standIn(value, value);
  }

  standIn(value: number, meant: number): number {
    this.bySingle.set(Math.fround(value), meant);
    return value;
  }

  restore(single: number): number {
    return this.bySingle.get(single) ?? single;
  }
}

/** The faces of one solid that lie in one plane and look one way. */
interface Plane {
  readonly normal: Vector3;
  readonly height: number;
  readonly vertices: Set<number>;
}

/** The odd offset keeps the directions that people use, such as 30°, away from where the rounding changes. */
function roughly({ x, y, z }: Vector3, side: number): string {
  return [x, y, z].map((part) => Math.floor(part * side * 7 + 0.4321)).join();
}

function holds({ normal, height }: Plane, mesh: PolyMesh, vertices: Iterable<number>): boolean {
  for (const vertex of vertices)
    if (Math.abs(vertexAt(mesh, vertex).dot(normal) - height) > NEARLY) return false;
  return true;
}

function planesOf(mesh: PolyMesh): Plane[] {
  const groups = new Map<string, Plane[]>();
  for (const face of mesh.faces) {
    const normal = faceNormal(mesh, face);
    const alike = groups.get(roughly(normal, 1)) ?? [];
    groups.set(roughly(normal, 1), alike);
    const known = alike.find((plane) => holds(plane, mesh, face.corners));
    for (const corner of face.corners) known?.vertices.add(corner);
    const height = vertexAt(mesh, face.corners[0] as number).dot(normal);
    if (!known) alike.push({ normal, height, vertices: new Set(face.corners) });
  }
  return [...groups.values()].flat();
}

export interface Role {
  /** True if its inside is taken away from the result. */
  readonly cuts: boolean;
  readonly intersects: boolean;
}

/** Takes the meshes of one boolean in turn, in one space, and fits each to those before it. */
export class FlushFaces {
  private readonly axes = [new Coordinates(), new Coordinates(), new Coordinates()] as const;
  /** By their rough direction out of the result's matter. */
  private readonly planes = new Map<string, Plane[]>();
  private reach = 1;

  fit(given: PolyMesh, { cuts, intersects }: Role): PolyMesh {
    const vertices = given.vertices.map((at) => this.eachAxis((axis) => this.axes[axis].settle(at[axis])));
    for (const at of vertices) this.reach = Math.max(this.reach, ...at.map(Math.abs));
    const mesh = { vertices, faces: given.faces };
    const [planes, side] = [planesOf(mesh), cuts ? -1 : 1];
    const moved = [...vertices];
    for (const plane of planes)
      this.shift(moved, plane, this.hairsFor(mesh, plane, side) * (intersects ? -1 : 1));
    for (const plane of planes) {
      const key = roughly(plane.normal, side);
      if (!this.planes.get(key)?.push(plane)) this.planes.set(key, [plane]);
    }
    return { vertices: moved, faces: given.faces };
  }

  /** What a single-precision coordinate of the result stands for. */
  restore(single: number, axis: 0 | 1 | 2): number {
    return this.axes[axis].restore(single);
  }

  private eachAxis(value: (axis: 0 | 1 | 2) => number): Vec3 {
    return [value(0), value(1), value(2)];
  }

  /** Enough to clear all earlier faces in its plane: outwards through those that it meets back to back. */
  private hairsFor(mesh: PolyMesh, { normal, vertices }: Plane, side: number): number {
    const count = (direction: number): number =>
      (this.planes.get(roughly(normal, direction)) ?? []).filter((other) => holds(other, mesh, vertices))
        .length;
    const [opposed, alike] = [count(-side), count(side)];
    return opposed > 0 ? opposed + alike : -alike;
  }

  private shift(moved: Vec3[], { normal, vertices }: Plane, hairs: number): void {
    if (hairs === 0) return;
    const square = normal.toArray().findIndex((part) => Math.abs(part) > 1 - 1e-12);
    const length = hairs * (square < 0 ? 3 * NEARLY + this.reach * HAIR : this.reach * HAIR);
    for (const vertex of vertices) {
      const from = moved[vertex] as Vec3;
      const to = new Vector3(...from).addScaledVector(normal, length).toArray();
      moved[vertex] = this.eachAxis((axis) =>
        axis === square ? this.axes[axis].standIn(to[axis], from[axis]) : square < 0 ? to[axis] : from[axis],
      );
    }
  }
}
