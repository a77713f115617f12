import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  SphereGeometry,
} from "three";
import { componentTypes, defineComponent, field, NODE_TYPE } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { defineMeshSource, meshSources, UV_SPAN_ATTRIBUTE, UV_SPANS } from "../../scene/index.ts";

export const Shape = defineComponent({
  name: "Shape",
  icon: "box",
  tint: "clay",
  space: "3d",
  exclusive: NODE_TYPE,
  omitDefaults: true,
  fields: {
    kind: field.enum({ values: ["box", "sphere", "cylinder"], label: "Type" }),
    size: field.vec3({
      default: [1, 1, 1],
      min: 0,
      max: 1e6,
      step: 0.01,
      tooltip: "Metres. Children don't scale",
    }),
    material: field.resource({ type: "Material" }),
  },
});

/** Gives the spans of the texture coordinates, across and down, at a vertex with the given normal. */
type Spans = (normalX: number, normalY: number) => readonly [number, number];

function unitShape(geometry: BufferGeometry, spans: Spans): BufferGeometry {
  const normal = geometry.getAttribute("normal");
  const codes = Array.from({ length: normal.count }, (_, at) => spans(normal.getX(at), normal.getY(at)));
  geometry.setAttribute(UV_SPAN_ATTRIBUTE, new Float32BufferAttribute(codes.flat(), 2));
  geometry.clearGroups();
  return geometry.translate(0, 0.5, 0);
}

const { x, y, z, girth, meridian } = UV_SPANS;

/** Each fills a metre cube. All shapes of a kind share one, and their size is applied per instance. */
const UNIT_GEOMETRY = {
  box: unitShape(new BoxGeometry(1, 1, 1), (normalX, normalY) =>
    normalX !== 0 ? [z, y] : normalY !== 0 ? [x, z] : [x, y],
  ),
  sphere: unitShape(new SphereGeometry(0.5, 32, 16), () => [girth, meridian]),
  cylinder: unitShape(new CylinderGeometry(0.5, 0.5, 1, 32), (_normalX, normalY) =>
    Math.abs(normalY) > 0.5 ? [z, x] : [girth, y],
  ),
};

/** A side of zero would leave the shape with no normals to light it by and no inverse to pick it by. */
const THINNEST = 1e-4;

export const shapeSchema = definePlugin({
  id: "shapes/schema",
  activate(context) {
    context.add(componentTypes, Shape);
    context.add(
      meshSources,
      defineMeshSource(Shape, ({ kind, size, material }) => {
        const flat = size[0] < THINNEST || size[1] < THINNEST || size[2] < THINNEST;
        const solid = flat
          ? (size.map((side) => Math.max(side, THINNEST)) as [number, number, number])
          : size;
        return [{ geometry: UNIT_GEOMETRY[kind], size: solid, material }];
      }),
    );
  },
});
