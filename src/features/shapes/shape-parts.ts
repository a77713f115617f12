import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  SphereGeometry,
} from "three";
import { type JsonObject, readField, readValues } from "../../document/index.ts";
import { type MeshPart, UV_SPAN_ATTRIBUTE, UV_SPANS } from "../../scene/index.ts";
import { solidParts } from "../meshes/schema.ts";
import { Shape, type ShapeValues, solidSize } from "./shape.ts";
import { shapeSolid } from "./shape-meshes.ts";

/** Gives the spans of the texture coordinates, across and down, at a vertex with the given normal. */
type Spans = (normalX: number, normalY: number) => readonly [number, number];

function unitShape(geometry: BufferGeometry, spans: Spans): BufferGeometry {
  const normal = geometry.getAttribute("normal");
  const codes = Array.from({ length: normal.count }, (_, at) => spans(normal.getX(at), normal.getY(at)));
  geometry.setAttribute(UV_SPAN_ATTRIBUTE, new Float32BufferAttribute(codes.flat(), 2));
  geometry.clearGroups();
  const { array } = geometry.translate(0, 0.5, 0).getAttribute("position");
  // The sine of a whole turn is not quite zero, which would leave the seam open.
  array.set(array.map((value) => (Math.abs(value) < 1e-9 ? 0 : value)));
  return geometry;
}

const { x, y, z, girth, meridian } = UV_SPANS;
const USUAL_SIDES = Shape.fields.sides.default;

/** Each fills a metre cube. All shapes of such a kind share one, and their size is applied per instance. */
const UNIT_GEOMETRY: Readonly<Record<string, BufferGeometry>> = {
  box: unitShape(new BoxGeometry(1, 1, 1), (normalX, normalY) =>
    normalX !== 0 ? [z, y] : normalY !== 0 ? [x, z] : [x, y],
  ),
  sphere: unitShape(new SphereGeometry(0.5, USUAL_SIDES, USUAL_SIDES / 2), () => [girth, meridian]),
  cylinder: unitShape(new CylinderGeometry(0.5, 0.5, 1, USUAL_SIDES), (_normalX, normalY) =>
    Math.abs(normalY) > 0.5 ? [z, x] : [girth, y],
  ),
};

/** Shapes that are alike share a geometry for as long as any node has it, and so are drawn as instances. */
const generated = new Map<string, WeakRef<BufferGeometry>>();
const forgetting = new FinalizationRegistry<string>(
  (key) => generated.get(key)?.deref() ?? generated.delete(key),
);

function geometryOf(values: ShapeValues): BufferGeometry {
  const { kind, size, steps, sides, thickness, filled } = values;
  const key = [kind, size, steps, sides, thickness, filled].join();
  const known = generated.get(key)?.deref();
  if (known) return known;
  const { geometry } = solidParts(shapeSolid(values))[0] as MeshPart;
  generated.set(key, new WeakRef(geometry));
  forgetting.register(geometry, key);
  return geometry;
}

function read<K extends keyof ShapeValues>(stored: JsonObject, name: K): ShapeValues[K] {
  return readField(Shape.fields[name], stored[name]) as ShapeValues[K];
}

/** It reads no more fields than it needs, as it runs for every box of a scene that is opening. */
export function shapeParts(stored: JsonObject): readonly MeshPart[] {
  const [kind, material] = [read(stored, "kind"), read(stored, "material")];
  const unit = kind === "box" || read(stored, "sides") === USUAL_SIDES ? UNIT_GEOMETRY[kind] : undefined;
  if (unit) return [{ geometry: unit, size: solidSize(read(stored, "size")), material }];
  return [{ geometry: geometryOf(readValues(Shape, stored)), material, mergeable: true }];
}
