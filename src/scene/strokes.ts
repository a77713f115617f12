import { BufferAttribute, BufferGeometry } from "three";

/** Geometry with no surface. Its index names points, or the two ends of each line. Rays pass it by. */
export class StrokeGeometry extends BufferGeometry {
  constructor(readonly stroke: "points" | "lines") {
    super();
  }

  /** The same shape as triangles with no area, for the queries that know only triangles. */
  toTriangles(): BufferGeometry {
    const ends = this.index?.array ?? [];
    const size = this.stroke === "lines" ? 2 : 1;
    const corners = Uint32Array.from({ length: (ends.length / size) * 3 }, (_, at) => {
      return ends[Math.floor(at / 3) * size + Math.min(at % 3, size - 1)] as number;
    });
    return new BufferGeometry()
      .setAttribute("position", this.getAttribute("position"))
      .setIndex(new BufferAttribute(corners, 1));
  }
}
