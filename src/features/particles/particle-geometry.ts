import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  IcosahedronGeometry,
  type Matrix4,
  OctahedronGeometry,
  PlaneGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { ModelPiece } from "../../scene/index.ts";
import type { Track } from "./effect.ts";

/** Each is about a metre across. Texture coordinates count from the top, as a texture's rows do. */
export function builtInGeometry({ look, mesh }: Track): BufferGeometry {
  if (look !== "mesh")
    return new PlaneGeometry().setAttribute(
      "uv",
      new BufferAttribute(Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1), 2),
    );
  if (mesh === "cube") return new BoxGeometry();
  return mesh === "ball" ? new IcosahedronGeometry(0.5, 2) : new OctahedronGeometry(0.5).scale(0.7, 1, 0.45);
}

const SIZES = { position: 3, normal: 3, uv: 2 };

/** As plain floats, since a model's own attributes may be packed, interleaved or missing. */
function plainCopy(source: BufferGeometry, matrix: Matrix4): BufferGeometry {
  const copy = new BufferGeometry();
  const { count } = source.getAttribute("position");
  for (const [name, size] of Object.entries(SIZES)) {
    const from = source.attributes[name];
    const numbers = Float32Array.from(
      { length: count * size },
      (_, at) => from?.getComponent(Math.floor(at / size), at % size) ?? 0,
    );
    copy.setAttribute(name, new BufferAttribute(numbers, size));
  }
  copy.setIndex(source.index?.clone() ?? Array.from({ length: count }, (_, index) => index));
  if (!source.attributes.normal) copy.computeVertexNormals();
  return copy.applyMatrix4(matrix);
}

/** All of a model as one geometry about its own middle, which is what a particle tumbles around. */
export function modelGeometry(pieces: readonly ModelPiece[]): BufferGeometry {
  if (pieces.length === 0) return new BufferGeometry();
  return mergeGeometries(pieces.map(({ part, matrix }) => plainCopy(part.geometry, matrix))).center();
}
