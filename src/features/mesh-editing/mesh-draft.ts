import { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { tidy, tidyVector } from "../../scene/index.ts";
import {
  edgeKey,
  edgeOfKey,
  type Face,
  type PolyMesh,
  sidesOf,
  withoutLooseVertices,
} from "../meshes/schema.ts";
import { faceAlong, faceAt, facesAtEdge, isTangled, unique } from "./adjacency.ts";
import type { Edited, Elements } from "./elements.ts";
import { SAME_PLACE } from "./refusals.ts";

/** A new vertex on an edge, at a fraction of the way from the edge's lower vertex. */
interface EdgePoint {
  readonly fraction: number;
  readonly vertex: number;
}

/** A mesh while an operation works on it. The source's vertices and faces keep their numbers until the end. */
export class MeshDraft {
  private readonly vertices: Vec3[];
  private readonly faces: (Face | undefined)[];
  private readonly changed = new Set<number>();
  private readonly edgePoints = new Map<number, EdgePoint[]>();

  constructor(readonly source: PolyMesh) {
    this.vertices = [...source.vertices];
    this.faces = [...source.faces];
  }

  point(vertex: number): Vector3 {
    return new Vector3().fromArray(this.vertices[vertex] as Vec3);
  }

  addVertex({ x, y, z }: Vector3): number {
    return this.vertices.push([tidy(x), tidy(y), tidy(z)]) - 1;
  }

  moveVertex(vertex: number, { x, y, z }: Vector3): void {
    this.vertices[vertex] = tidyVector(x, y, z, this.vertices[vertex] as Vec3);
  }

  /** The ends, and new vertices between them that make so many equal parts. */
  addLine(from: number, to: number, parts: number): number[] {
    const line = [from];
    for (let part = 1; part < parts; part++)
      line.push(this.addVertex(this.point(from).lerp(this.point(to), part / parts)));
    return [...line, to];
  }

  /** A vertex on an edge of the source, new unless one is there. Every face along the edge gets it: no crack opens. */
  vertexOnEdge(from: number, to: number, fraction: number): number {
    if (from > to) return this.vertexOnEdge(to, from, 1 - fraction);
    const [start, end] = [this.point(from), this.point(to)];
    const slack = Math.min(SAME_PLACE / start.distanceTo(end), 1e-4);
    if (fraction < slack || fraction > 1 - slack) return fraction < slack ? from : to;
    const points = this.edgePoints.get(edgeKey(from, to)) ?? [];
    const known = points.find((point) => Math.abs(point.fraction - fraction) < slack);
    if (known) return known.vertex;
    const vertex = this.addVertex(start.lerp(end, fraction));
    points.push({ fraction, vertex });
    this.edgePoints.set(
      edgeKey(from, to),
      points.sort((a, b) => a.fraction - b.fraction),
    );
    return vertex;
  }

  /** A face's corners with the vertices that have been put on its sides. */
  ringOf(face: Face): number[] {
    return sidesOf(face).flatMap(([from, to]) => {
      const between = this.edgePoints.get(edgeKey(from, to))?.map(({ vertex }) => vertex) ?? [];
      return [from, ...(from < to ? between : between.reverse())];
    });
  }

  /** It takes the surface of a face of the source. */
  addFace(corners: readonly number[], like: number): number {
    this.changed.add(this.faces.length);
    return this.faces.push({ corners, surface: faceAt(this.source, like).surface }) - 1;
  }

  setCorners(face: number, corners: readonly number[]): void {
    this.replaceFace(face, [corners]);
  }

  /** Puts any number of faces where one was. The first has its number. */
  replaceFace(face: number, pieces: readonly (readonly number[])[]): number[] {
    const [corners, ...others] = pieces;
    this.changed.add(face);
    this.faces[face] = corners && { ...faceAt(this.source, face), corners };
    return corners ? [face, ...others.map((other) => this.addFace(other, face))] : [];
  }

  removeFace(face: number): void {
    this.replaceFace(face, []);
  }

  /** Refuses a result that is no longer a surface. `made` is in the draft's numbers. */
  finish(made: Elements): Edited {
    this.spreadEdgePoints();
    this.refuseTangles();
    return this.finishUnchecked(made);
  }

  /** For operations that put no vertices on edges, and either cannot tangle faces or are allowed to. */
  finishUnchecked({ kind, items }: Elements): Edited {
    const faces: Face[] = [];
    const faceNumbers = this.faces.map((face) => (face ? faces.push(face) - 1 : -1));
    // What is known about a mesh's topology is kept by its list of faces.
    const kept = this.changed.size > 0 ? faces : this.source.faces;
    const { mesh, renumbered } = withoutLooseVertices({ vertices: this.vertices, faces: kept });
    const renumber = (item: number): number => {
      if (kind !== "edge") return (kind === "face" ? faceNumbers : renumbered)[item] as number;
      const [a, b] = edgeOfKey(item);
      return edgeKey(renumbered[a] as number, renumbered[b] as number);
    };
    return { mesh, made: { kind, items: unique(items.map(renumber)).filter((item) => item >= 0) } };
  }

  private spreadEdgePoints(): void {
    if (this.edgePoints.size === 0) return;
    for (const edge of this.edgePoints.keys())
      for (const face of facesAtEdge(this.source, edge)) this.changed.add(face);
    for (const index of this.changed) {
      const face = this.faces[index];
      if (face) this.faces[index] = { ...face, corners: this.ringOf(face) };
    }
  }

  private refuseTangles(): void {
    const { source } = this;
    const taken = new Set<number>();
    const isTaken = (from: number, to: number): boolean => {
      const key = from * this.vertices.length + to;
      const holder = faceAlong(source, from, to);
      if (taken.has(key) || (holder !== undefined && !this.changed.has(holder))) return true;
      taken.add(key);
      return false;
    };
    for (const index of this.changed) {
      const face = this.faces[index];
      if (!face) continue;
      if (new Set(face.corners).size < Math.max(face.corners.length, 3))
        throw new UserError("That would leave a face that touches itself");
      if (sidesOf(face).some(([from, to]) => isTaken(from, to) && !isTangled(source, from, to)))
        throw new UserError("That would leave an edge with more than two faces");
    }
  }
}
