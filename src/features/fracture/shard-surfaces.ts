// Gives a piece's faces the normals, texture coordinates and colours that the object had there.
import { Vector3 } from "three";
import type { ResourceReference } from "../../document/index.ts";
import {
  CREASE_ATTRIBUTE,
  isEmbeddedMaterial,
  type Scene,
  UV_SPAN_ATTRIBUTE,
  UV_SPANS,
} from "../../scene/index.ts";
import { type Corner, trianglesOfFace } from "./face-triangles.ts";
import type { ShardSurface } from "./shard.ts";
import type { Shell } from "./shell.ts";
import type { SourceTriangle, Surface, Whole } from "./whole.ts";

type Values = Record<string, number[]>;

const CARRIED = ["normal", "uv", "uv1", "color", "tangent", CREASE_ATTRIBUTE];

function ellipsePerimeter(width: number, height: number): number {
  return (Math.PI / 2) * (3 * (width + height) - Math.sqrt((3 * width + height) * (width + 3 * height)));
}

/** A shape's coordinates are shares of its size, which a piece no longer has. */
function inMetres(
  [across = 0, down = 0]: number[],
  { surface, vertices: [vertex = 0] }: SourceTriangle,
): number[] {
  const codes = surface.part.geometry.attributes[UV_SPAN_ATTRIBUTE];
  if (!codes) return [across, down];
  const { x, y, z } = new Vector3().setFromMatrixScale(surface.matrix);
  const spans: Record<number, number> = {
    ...{ [UV_SPANS.x]: x, [UV_SPANS.y]: y, [UV_SPANS.z]: z },
    [UV_SPANS.girth]: ellipsePerimeter(x, z),
    [UV_SPANS.meridian]: ellipsePerimeter((x + z) / 2, y) / 2,
  };
  return [across * (spans[codes.getX(vertex)] ?? 1), (1 - down) * (spans[codes.getY(vertex)] ?? 1)];
}

function valuesAt(triangle: SourceTriangle, point: Vector3): Values {
  const { surface, vertices, shape } = triangle;
  const weights = shape.getBarycoord(point, new Vector3()) ?? new Vector3(1, 0, 0);
  const values: Values = {};
  for (const name of CARRIED) {
    const attribute = surface.part.geometry.attributes[name];
    if (!attribute) continue;
    values[name] = Array.from({ length: attribute.itemSize }, (_, part) =>
      vertices.reduce(
        (sum, vertex, at) => sum + attribute.getComponent(vertex, part) * weights.getComponent(at),
        0,
      ),
    );
  }
  const { normal, tangent, uv } = values;
  if (normal) new Vector3().fromArray(normal).applyNormalMatrix(surface.normalMatrix).toArray(normal);
  if (tangent) new Vector3().fromArray(tangent).transformDirection(surface.matrix).toArray(tangent);
  return uv ? { ...values, uv: inMetres(uv, triangle) } : values;
}

function materialOf(scene: Scene, { node, part }: Surface): ShardSurface["material"] {
  if (!isEmbeddedMaterial(part.material)) return part.material;
  const split = node.id.lastIndexOf("/");
  const model = scene.node(node.id.slice(0, split))?.record.instance;
  return split > 0 && model
    ? { model, inner: node.id.slice(split + 1), part: node.parts.indexOf(part) }
    : null;
}

/** A cut face looks like this triangle. A model's texture is laid out for its outside, so it gives one colour. */
function cutValues(like: SourceTriangle | undefined, normal: Vector3): (corner: Corner) => Values {
  const outside = like ? valuesAt(like, like.shape.getMidpoint(new Vector3())) : {};
  const keepsTexel = like && isEmbeddedMaterial(like.surface.part.material);
  return ({ x, y }) => ({
    ...outside,
    ...((!like || outside.normal) && { normal: normal.toArray() }),
    ...((!like || outside.uv) && !keepsTexel && { uv: [x, -y] }),
    ...((!like || outside[CREASE_ATTRIBUTE]) && { [CREASE_ATTRIBUTE]: [1, 1, 1] }),
  });
}

export function shardSurfaces(
  scene: Scene,
  whole: Whole,
  { faces, points }: Shell<SourceTriangle>,
  centre: Vector3,
  inside: ResourceReference | null,
): ShardSurface[] {
  const firstOrigin = [...faces, ...whole.faces].find(({ origin }) => origin)?.origin;
  const like = inside ? undefined : firstOrigin;
  const surfaces = new Map<Surface | undefined, ShardSurface>();
  for (const face of faces) {
    const { origin } = face;
    const surface = (origin ?? like)?.surface;
    const valuesOf = origin ? ({ point }: Corner) => valuesAt(origin, point) : cutValues(like, face.normal);
    for (const corner of trianglesOfFace(face, points)) {
      const made = surfaces.get(surface) ?? {
        material: surface ? materialOf(scene, surface) : inside,
        doubleSided: surface?.part.doubleSided === true,
        attributes: {},
      };
      surfaces.set(surface, made);
      const position = corner.point.clone().sub(centre).toArray();
      for (const [name, numbers] of Object.entries({ position, ...valuesOf(corner) }))
        if (!made.attributes[name]?.push(...numbers)) made.attributes[name] = [...numbers];
    }
  }
  return [...surfaces.values()];
}
