import { type Document, Primitive } from "@gltf-transform/core";
import { Color, ShapeUtils, SRGBColorSpace, Vector2, Vector3 } from "three";

/** The lists that a file's faces index, flat. `colors` may stop short. */
export interface ObjVertices {
  readonly positions: number[];
  readonly colors: number[];
  readonly uvs: number[];
  readonly normals: number[];
}

/** Indices from zero, with -1 for none. */
export interface Corner {
  readonly position: number;
  readonly uv: number;
  readonly normal: number;
}

const MODES = { faces: Primitive.Mode.TRIANGLES, lines: Primitive.Mode.LINES, points: Primitive.Mode.POINTS };

/** The faces, lines or points of one object that have one material. */
export class ObjPrimitive {
  private readonly indices: number[] = [];
  private readonly corners: Corner[] = [];
  /** For each corner that the file gives no normal. The corners of a smooth group share one, which their faces add to. */
  private readonly madeNormals: (Vector3 | undefined)[] = [];
  private readonly smoothNormals = new Map<string, Vector3>();
  private readonly known = new Map<string, number>();

  constructor(
    readonly mode: keyof typeof MODES,
    readonly material: string,
    private readonly vertices: ObjVertices,
  ) {}

  addFace(corners: readonly Corner[], smoothing: number): void {
    const points = corners.map(({ position }) =>
      new Vector3().fromArray(this.vertices.positions, position * 3),
    );
    const facing = areaVector(points);
    const indices = corners.map((corner) => {
      if (corner.normal >= 0) return this.shared(corner);
      if (smoothing === 0) return this.add(corner, facing);
      const key = `${corner.position} ${smoothing}`;
      const sum = this.smoothNormals.get(key) ?? new Vector3();
      this.smoothNormals.set(key, sum.add(facing));
      return this.shared(corner, sum, smoothing);
    });
    for (const corner of triangulate(points, facing)) this.indices.push(indices[corner] as number);
  }

  addLine(corners: readonly Corner[]): void {
    const indices = corners.map((corner) => this.shared(corner));
    for (let end = 1; end < indices.length; end++) this.indices.push(...indices.slice(end - 1, end + 1));
  }

  addPoints(corners: readonly Corner[]): void {
    for (const corner of corners) this.indices.push(this.add(corner));
  }

  write(document: Document): Primitive {
    const { positions, colors, uvs, normals } = this.vertices;
    const { corners } = this;
    const indices = (corners.length < 0xffff ? Uint16Array : Uint32Array).from(this.indices);
    const primitive = document.createPrimitive().setMode(MODES[this.mode] as 0 | 1 | 4);
    primitive.setIndices(document.createAccessor().setArray(indices));
    const attribute = (
      name: string,
      size: 2 | 3,
      valuesAt: (corner: Corner, index: number) => number[],
    ): void => {
      const values = new Float32Array(corners.length * size);
      for (const [index, corner] of corners.entries()) values.set(valuesAt(corner, index), index * size);
      primitive.setAttribute(name, document.createAccessor().setType(`VEC${size}`).setArray(values));
    };
    const triple = (list: number[], index: number): number[] => list.slice(index * 3, index * 3 + 3);
    attribute("POSITION", 3, ({ position }) => triple(positions, position));
    if (this.mode === "faces")
      attribute(
        "NORMAL",
        3,
        ({ normal }, index) => this.madeNormals[index]?.normalize().toArray() ?? triple(normals, normal),
      );
    if (corners.some(({ uv }) => uv >= 0))
      attribute("TEXCOORD_0", 2, ({ uv }) => [uvs[uv * 2] ?? 0, 1 - (uvs[uv * 2 + 1] ?? 0)]);
    if (colors.length > 0) attribute("COLOR_0", 3, ({ position }) => linearColor(triple(colors, position)));
    return primitive;
  }

  private add(corner: Corner, normal?: Vector3): number {
    this.madeNormals.push(normal);
    return this.corners.push(corner) - 1;
  }

  private shared(corner: Corner, normal?: Vector3, smoothing = 0): number {
    const key = `${corner.position} ${corner.uv} ${corner.normal} ${smoothing}`;
    const index = this.known.get(key) ?? this.add(corner, normal);
    this.known.set(key, index);
    return index;
  }
}

/** Scanners write sRGB, some of them from 0 to 255. */
function linearColor(values: readonly number[]): number[] {
  const full = values.some((value) => value > 1.5) ? 255 : 1;
  const [red = 1, green = 1, blue = 1] = values.map((value) => Math.min(Math.max(value / full, 0), 1));
  return new Color().setRGB(red, green, blue, SRGBColorSpace).toArray();
}

/** Along the face's normal, and twice as long as its area. */
function areaVector(points: readonly Vector3[]): Vector3 {
  const [sum, from, to] = [new Vector3(), new Vector3(), new Vector3()];
  const first = points[0] as Vector3;
  for (let index = 2; index < points.length; index++)
    sum.add(
      from
        .subVectors(points[index - 1] as Vector3, first)
        .cross(to.subVectors(points[index] as Vector3, first)),
    );
  return sum;
}

/** The corners of a face's triangles: a fan, unless that would fold over itself. */
function triangulate(points: readonly Vector3[], facing: Vector3): number[] {
  if (points.length === 3) return [0, 1, 2];
  const facesForward = (triangle: readonly number[]): boolean =>
    areaVector(triangle.map((corner) => points[corner] as Vector3)).dot(facing) >= 0;
  const fan = points.slice(2).map((_, index) => [0, index + 1, index + 2]);
  if (fan.every(facesForward)) return fan.flat();
  const extents = facing.toArray().map(Math.abs);
  const axis = extents.indexOf(Math.max(...extents));
  const outline = points.map(
    (point) => new Vector2(point.getComponent((axis + 1) % 3), point.getComponent((axis + 2) % 3)),
  );
  const ears = ShapeUtils.triangulateShape(outline, []);
  if (ears.length !== fan.length) return fan.flat();
  return ears.flatMap((triangle) => (facesForward(triangle) ? triangle : triangle.toReversed()));
}
