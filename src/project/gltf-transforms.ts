import { Matrix4, Quaternion, Vector3 } from "three";

/** A transform as glTF has it. */
export interface Trs {
  readonly translation: [number, number, number];
  readonly rotation: [number, number, number, number];
  readonly scale: [number, number, number];
}

/** Undefined for a matrix that is flat, or whose shear is more than `tolerance` of an axis's length. */
export function trsOf(matrix: Matrix4, tolerance = 1e-4): Trs | undefined {
  if (!(Math.abs(matrix.determinant()) > 0)) return undefined;
  const [translation, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  matrix.decompose(translation, rotation, scale);
  const { elements } = new Matrix4().compose(translation, rotation.normalize(), scale);
  const fits = (value: number, index: number): boolean =>
    Math.abs(value - (matrix.elements[index] as number)) <=
    tolerance * Math.abs(scale.getComponent(index >> 2));
  if (!elements.slice(0, 12).every(fits)) return undefined;
  return { translation: translation.toArray(), rotation: rotation.toArray(), scale: scale.toArray() };
}
