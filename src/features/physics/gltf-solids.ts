// What Rapier works out for itself, but a file must state: the faces of a hull, and a body's mass and its centre.
import { MathUtils, Triangle, Vector3 } from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";
import type { BakedShape } from "./dimension.ts";
import type { PlacedShape } from "./gltf-bodies.ts";

/** In kilograms, for a body that has nothing solid to weigh. */
const EMPTY_MASS = 1;
const CONE_SIDES = 24;

interface Bulk {
  readonly volume: number;
  readonly centre: Vector3;
}

export function hullFaces(points: readonly Vector3[]): Triangle[] {
  return new ConvexHull()
    .setFromPoints([...points])
    .faces.map(({ edge }) => new Triangle(edge.head().point, edge.next.head().point, edge.prev.head().point));
}

export function conePoints(radius: number, height: number): Vector3[] {
  const rim = Array.from({ length: CONE_SIDES }, (_, side) =>
    new Vector3().setFromCylindricalCoords(
      radius,
      MathUtils.degToRad((side * 360) / CONE_SIDES),
      -height / 2,
    ),
  );
  return [...rim, new Vector3(0, height / 2, 0)];
}

function together(bulks: readonly Bulk[]): Bulk {
  const volume = bulks.reduce((sum, bulk) => sum + bulk.volume, 0);
  const centre = new Vector3();
  if (volume > 0) for (const bulk of bulks) centre.addScaledVector(bulk.centre, bulk.volume / volume);
  return { volume, centre };
}

/** A hull is a tetrahedron from any one of its points to each of its faces. */
function hullBulk(points: readonly Vector3[]): Bulk {
  const apex = points[0] as Vector3;
  return together(
    hullFaces(points).map((face) => ({
      volume: Math.abs(face.getNormal(new Vector3()).dot(apex.clone().sub(face.a)) * face.getArea()) / 3,
      centre: apex.clone().add(face.a).add(face.b).add(face.c).divideScalar(4),
    })),
  );
}

function bulkOf(shape: BakedShape): Bulk {
  if ("points" in shape) return hullBulk(shape.points);
  const centre = new Vector3();
  if (shape.type === "box") return { centre, volume: shape.size.x * shape.size.y * shape.size.z };
  const disc = Math.PI * shape.radius ** 2;
  const ball = (4 / 3) * disc * shape.radius;
  if (shape.type === "sphere") return { centre, volume: ball };
  const { type, radius, height } = shape;
  if (type === "cone") return { centre: centre.setY(-height / 4), volume: (disc * height) / 3 };
  return {
    centre,
    volume: type === "capsule" ? ball + disc * Math.max(height - 2 * radius, 0) : disc * height,
  };
}

/** A `given` mass of zero follows from the shapes. The centre does in any case. */
export function weigh(
  shapes: readonly PlacedShape[],
  given: number,
): { mass: number; centerOfMass: number[] } {
  const { volume: natural, centre } = together(
    shapes.map(({ shape, matrix, density }) => {
      const bulk = bulkOf(shape);
      return { volume: bulk.volume * density, centre: bulk.centre.applyMatrix4(matrix) };
    }),
  );
  return { mass: given || natural || EMPTY_MASS, centerOfMass: centre.toArray() };
}
