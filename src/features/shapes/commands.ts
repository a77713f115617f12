import { readValues, type Vec3 } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type GltfComponentWriter, gltfComponentWriters } from "../../project/index.ts";
import { Shape, type ShapeKind, shapeSchema } from "./schema.ts";

/** The metres that the unit shape's texture spans, across and down, at a vertex with the given normal. */
type Span = (size: Vec3, normalX: number, normalY: number) => readonly [number, number];

/** Ramanujan's approximation, which is exact for a circle. */
function ellipsePerimeter(width: number, height: number): number {
  const [a, b] = [width / 2, height / 2];
  return Math.PI * (3 * (a + b) - Math.sqrt((3 * a + b) * (a + 3 * b)));
}

const SPANS: Partial<Record<ShapeKind, Span>> = {
  box: ([x, y, z], normalX, normalY) => (normalX !== 0 ? [z, y] : normalY !== 0 ? [x, z] : [x, y]),
  cylinder: ([x, y, z], _normalX, normalY) =>
    Math.abs(normalY) > 0.5 ? [z, x] : [ellipsePerimeter(x, z), y],
  sphere: ([x, y, z]) => [ellipsePerimeter(x, z), ellipsePerimeter((x + z) / 2, y) / 2],
};

const writer: GltfComponentWriter = {
  component: Shape.name,
  // One tile a metre, so that a texture that is put on in an engine has one scale on every wall.
  textureCoordinates(stored, { geometry, size }) {
    const span = SPANS[readValues(Shape, stored).kind];
    // A geometry that was made at its real size has them in metres already.
    if (!span || !size) return undefined;
    const [uv, normal] = [geometry.getAttribute("uv"), geometry.getAttribute("normal")];
    const metres = new Float32Array(uv.count * 2);
    for (let vertex = 0; vertex < uv.count; vertex++) {
      const [across, down] = span(size, normal.getX(vertex), normal.getY(vertex));
      metres[vertex * 2] = uv.getX(vertex) * across;
      // glTF counts from the top of an image, and three from the bottom.
      metres[vertex * 2 + 1] = (1 - uv.getY(vertex)) * down;
    }
    return metres;
  },
};

export const shapeCommands = definePlugin({
  id: "shapes/commands",
  requires: [shapeSchema.id],
  activate: (context) => context.add(gltfComponentWriters, writer),
});
