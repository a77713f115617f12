import { Line3, Vector3 } from "three";
import type { Polygon, Tile } from "./tile.ts";

/** A tile as it lies on the ground, in the world. Each is a list of points, three numbers to a point. */
export interface TileSurface {
  readonly triangles: Float32Array<ArrayBuffer>;
  /** Pairs of points: along walls and drops, and between polygons. */
  readonly borders: Float32Array<ArrayBuffer>;
  readonly seams: Float32Array<ArrayBuffer>;
}

function pointsOf({ vertices }: Tile, { corners, extraPoints }: Polygon): Vector3[] {
  return [
    ...Array.from(corners, (corner) => new Vector3().fromArray(vertices, corner * 3)),
    ...Array.from({ length: extraPoints.length / 3 }, (_, at) =>
      new Vector3().fromArray(extraPoints, at * 3),
    ),
  ];
}

/** Whether the side of the polygon that is nearest to a point, on the map, has no neighbour. */
function isAtWall({ neighbours }: Polygon, points: readonly Vector3[], point: Vector3): boolean {
  const onMap = (index: number): Vector3 =>
    (points[index % neighbours.length] as Vector3).clone().setY(point.y);
  const distances = Array.from(neighbours, (_, side) =>
    new Line3(onMap(side), onMap(side + 1)).closestPointToPoint(point, true, new Vector3()).distanceTo(point),
  );
  return neighbours[distances.indexOf(Math.min(...distances))] === 0;
}

function measure(tile: Tile): TileSurface {
  const [triangles, borders, seams]: [number[], number[], number[]] = [[], [], []];
  for (const polygon of tile.polygons) {
    const points = pointsOf(tile, polygon);
    for (let at = 0; at < polygon.triangles.length; at += 4) {
      const corners = Array.from(polygon.triangles.subarray(at, at + 3), (index) => points[index] as Vector3);
      corners.forEach((start, side) => {
        triangles.push(...start);
        if (((polygon.triangles[at + 3] as number) >> (side * 2)) % 2 === 0) return;
        const end = corners[(side + 1) % 3] as Vector3;
        (isAtWall(polygon, points, start.clone().lerp(end, 0.5)) ? borders : seams).push(...start, ...end);
      });
    }
  }
  return {
    triangles: Float32Array.from(triangles),
    borders: Float32Array.from(borders),
    seams: Float32Array.from(seams),
  };
}

const known = new WeakMap<Tile, TileSurface>();

export function surfaceOf(tile: Tile): TileSurface {
  const surface = known.get(tile) ?? measure(tile);
  known.set(tile, surface);
  return surface;
}
