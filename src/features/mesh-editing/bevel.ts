import { Vector3 } from "three";
import { edgeKey, edgeOfKey, type PolyMesh } from "../meshes/schema.ts";
import {
  around,
  faceAlong,
  faceAt,
  facesAtEdge,
  fansAt,
  outlineOf,
  unique,
  withoutRepeats,
} from "./adjacency.ts";
import {
  type BevelCorner,
  edgeBevelCorner,
  type Sector,
  spokesOf,
  vertexBevelCorner,
} from "./bevel-corner.ts";
import { addArc, domeFaces, type SurfacePoint } from "./bevel-rounding.ts";
import { clearDistance, type Mover } from "./clearance.ts";
import { convertElements, verticesOf } from "./element-selection.ts";
import { type Edited, ELEMENT_KINDS, type Elements } from "./elements.ts";
import { placer } from "./lifted-faces.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { areParallel, directionOf, normalOf } from "./offsets.ts";
import { quadsBetween } from "./quad-strip.ts";
import { FARTHEST, refuse, requireBetween, requireCount, whyNotSelected, whyNotSound } from "./refusals.ts";

const MOST_SEGMENTS = 16;

/** Faces stand for their outline, or for all their edges if they have none, as a whole solid. Open edges stay. */
function edgesToBevel(mesh: PolyMesh, elements: Elements): number[] {
  const isInner = (edge: number): boolean => facesAtEdge(mesh, edge).length === 2;
  const sides = elements.kind === "face" ? outlineOf(mesh, elements.items) : [];
  const outline = sides.map(({ from, to }) => edgeKey(from, to)).filter(isInner);
  return outline.length > 0 ? outline : convertElements(mesh, elements, "edge").items.filter(isInner);
}

export function whyNotBevel(mesh: PolyMesh, elements: Elements): string | undefined {
  return (
    whyNotSelected(mesh, elements, ELEMENT_KINDS, "Select edges, faces or vertices") ??
    whyNotSound(mesh, elements) ??
    (elements.kind === "vertex" || edgesToBevel(mesh, elements).length > 0
      ? undefined
      : "An edge needs a face on each side to be bevelled")
  );
}

/** For each face that changes, what takes the place of some of its corners. */
class NewCorners<Corner> {
  private readonly byFace = new Map<number, Map<number, readonly Corner[]>>();

  set(face: number | undefined, vertex: number, corners: readonly Corner[]): void {
    if (face !== undefined) this.byFace.set(face, (this.byFace.get(face) ?? new Map()).set(vertex, corners));
  }

  setSector(vertex: number, { spokes, points }: Sector, convert: (mover: Mover) => Corner): void {
    spokes.forEach(({ face }, index) => {
      this.set(face, vertex, unique([around(points, index + 1), around(points, index)]).map(convert));
    });
  }

  rings(mesh: PolyMesh, unchanged: (vertex: number) => Corner): Map<number, Corner[]> {
    return new Map(
      Array.from(this.byFace, ([face, changes]) => [
        face,
        faceAt(mesh, face).corners.flatMap((vertex) => changes.get(vertex) ?? [unchanged(vertex)]),
      ]),
    );
  }
}

function roomFor(mesh: PolyMesh, corners: readonly BevelCorner[], wanted: number): number {
  const movers = new NewCorners<Mover>();
  for (const { vertex, sectors } of corners)
    for (const sector of sectors) movers.setSector(vertex, sector, (mover) => mover);
  return clearDistance(
    mesh,
    movers.rings(mesh, (vertex) => ({ vertex, offset: new Vector3() })),
    wanted,
  );
}

/** Turns planned corners into vertices and faces. */
class BevelBuilder {
  private readonly draft: MeshDraft;
  private readonly place: (mover: Mover) => number;
  private readonly newCorners = new NewCorners<number>();
  /** By the vertex that the arc is at and the other end of its edge. It runs anticlockwise round the vertex. */
  private readonly arcs = new Map<string, number[]>();
  private readonly made: number[] = [];

  constructor(
    private readonly mesh: PolyMesh,
    distance: number,
    private readonly segments: number,
  ) {
    this.draft = new MeshDraft(mesh);
    this.place = placer(this.draft, distance);
  }

  addChamfer({ vertex, sectors }: BevelCorner): void {
    const sector = around(sectors, 0);
    this.newCorners.setSector(vertex, sector, this.place);
    const cap = withoutRepeats(sector.points).map(this.place);
    if (cap.length >= 3) this.addFaces([cap], around(sector.spokes, 0).face);
  }

  addCorner(corner: BevelCorner): void {
    const { vertex, sectors } = corner;
    for (const sector of sectors) this.newCorners.setSector(vertex, sector, this.place);
    const chains = sectors.map((sector) => this.chainOf(sector));
    const pointCount = sectors.reduce((sum, { points }) => sum + new Set(points).size, 0);
    const arcs = this.arcsOf(corner, chains, pointCount);
    sectors.forEach(({ spokes }, index) => {
      this.arcs.set(
        `${vertex} ${around(spokes, 0).to}`,
        around(arcs, index).map((point) => point.vertex),
      );
    });
    if (pointCount > 2) {
      const outline = chains.flatMap((chain, index) => [...around(arcs, index), ...chain]);
      const rim = outline.filter((point, index) => point.vertex !== around(outline, index + 1).vertex);
      this.addFaces(domeFaces(this.draft, rim, this.segments), around(around(sectors, 0).spokes, 0).face);
    } else if (sectors.length === 1) this.endInFace(vertex, around(sectors, 0));
  }

  addStrip(edge: number): void {
    const [a, b] = edgeOfKey(edge);
    const [atA, atB] = [this.arcs.get(`${a} ${b}`), this.arcs.get(`${b} ${a}`)] as [number[], number[]];
    this.addFaces(quadsBetween(atA.toReversed(), atB), faceAlong(this.mesh, a, b));
  }

  finish(): Edited {
    for (const [face, ring] of this.newCorners.rings(this.mesh, (vertex) => vertex))
      this.draft.setCorners(face, ring);
    return this.draft.finish({ kind: "face", items: this.made });
  }

  private addFaces(faces: readonly number[][], like: number | undefined): void {
    for (const corners of faces) this.made.push(this.draft.addFace(corners, like as number));
  }

  private chainOf({ spokes, points }: Sector): SurfacePoint[] {
    return points.map((point, index) => ({
      vertex: this.place(point),
      normal: normalOf(this.mesh, (spokes[index]?.face ?? around(spokes, index - 1).face) as number),
    }));
  }

  /** Each sector's arc leads to it from the sector before. Two bevels that meet in a mitre share one. */
  private arcsOf(
    { vertex, sectors }: BevelCorner,
    chains: readonly SurfacePoint[][],
    pointCount: number,
  ): SurfacePoint[][] {
    const { draft } = this;
    const isMitre = sectors.length === 2 && pointCount === 2;
    const arcTo = ({ spokes }: Sector, index: number): SurfacePoint[] => {
      const [from, to] = [around(around(chains, index - 1), -1), around(around(chains, index), 0)];
      const along = directionOf(this.mesh, vertex, around(spokes, 0).to);
      const middle = draft.point(from.vertex).lerp(draft.point(to.vertex), 0.5).sub(draft.point(vertex));
      // An arc that ends a bevel or makes a mitre lies in a plane through the vertex. Any other is across its edge.
      const setBack = isMitre || sectors.length === 1 ? 0 : middle.dot(along);
      const isLevel = areParallel(from.normal, to.normal);
      return addArc(
        draft,
        from,
        to,
        draft.point(vertex).add(isLevel ? middle : along.multiplyScalar(setBack)),
        this.segments,
      );
    };
    if (!isMitre) return sectors.map(arcTo);
    const arc = arcTo(around(sectors, 0), 0);
    return [arc, arc.toReversed()];
  }

  /** A bevel that runs out through a face, as at the end of a box, takes its shape out of that face's corner. */
  private endInFace(vertex: number, { spokes, points }: Sector): void {
    const ending = spokes.find((_, index) => points[index] !== points[index + 1]);
    this.newCorners.set(ending?.face, vertex, this.arcs.get(`${vertex} ${around(spokes, 0).to}`) ?? []);
  }
}

/**
 * Cuts edges back by a distance along each of their faces, or by as much as there is room for, and rounds them with
 * more than one segment. Vertices are cut off flat.
 */
export function bevel(
  mesh: PolyMesh,
  elements: Elements,
  { distance, segments }: { distance: number; segments: number },
): Edited {
  refuse(whyNotBevel(mesh, elements));
  requireBetween("distance", distance, 0, FARTHEST);
  requireCount("segments", segments, MOST_SEGMENTS);
  if (distance === 0) return { mesh, made: elements };
  const isChamfer = elements.kind === "vertex";
  const edges = new Set(isChamfer ? [] : edgesToBevel(mesh, elements));
  const corners = verticesOf(mesh, isChamfer ? elements : { kind: "edge", items: [...edges] }).flatMap(
    (vertex) =>
      fansAt(mesh, vertex).flatMap((fan) => {
        const spokes = spokesOf(mesh, vertex, fan);
        return isChamfer
          ? vertexBevelCorner(mesh, vertex, spokes)
          : (edgeBevelCorner(mesh, vertex, spokes, edges) ?? []);
      }),
  );
  const builder = new BevelBuilder(mesh, roomFor(mesh, corners, distance), segments);
  for (const corner of corners) isChamfer ? builder.addChamfer(corner) : builder.addCorner(corner);
  for (const edge of edges) builder.addStrip(edge);
  return builder.finish();
}
