import { MathUtils, Matrix4, Vector3 } from "three";
import { Transform, type Vec3 } from "../document/index.ts";

/** A local transform as a file holds it: degrees, in YXZ order. */
export type Pose = { readonly position: Vec3; readonly rotation: Vec3; readonly scale: Vec3 };

const { DEG2RAD, RAD2DEG } = MathUtils;
const ZERO = Transform.fields.position.default;
const ONE = Transform.fields.scale.default;
const AXES = [0, 1, 2] as const;

export function poseOf(record: Partial<Pose>): Pose {
  return { position: record.position ?? ZERO, rotation: record.rotation ?? ZERO, scale: record.scale ?? ONE };
}

/** The same matrix as three's Euler and compose give, without their detour through a quaternion. */
export function composeLocal(pose: Partial<Pose>, target = new Matrix4()): Matrix4 {
  const position = pose.position ?? ZERO;
  const rotation = pose.rotation ?? ZERO;
  const scale = pose.scale ?? ONE;
  const sinX = rotation[0] === 0 ? 0 : Math.sin(rotation[0] * DEG2RAD);
  const cosX = rotation[0] === 0 ? 1 : Math.cos(rotation[0] * DEG2RAD);
  const sinY = Math.sin(rotation[1] * DEG2RAD);
  const cosY = Math.cos(rotation[1] * DEG2RAD);
  const sinZ = rotation[2] === 0 ? 0 : Math.sin(rotation[2] * DEG2RAD);
  const cosZ = rotation[2] === 0 ? 1 : Math.cos(rotation[2] * DEG2RAD);
  const elements = target.elements;
  elements[0] = (cosY * cosZ + sinY * sinX * sinZ) * scale[0];
  elements[1] = cosX * sinZ * scale[0];
  elements[2] = (cosY * sinX * sinZ - sinY * cosZ) * scale[0];
  elements[4] = (sinY * sinX * cosZ - cosY * sinZ) * scale[1];
  elements[5] = cosX * cosZ * scale[1];
  elements[6] = (sinY * sinZ + cosY * sinX * cosZ) * scale[1];
  elements[8] = cosX * sinY * scale[2];
  elements[9] = -sinX * scale[2];
  elements[10] = cosX * cosY * scale[2];
  elements[12] = position[0];
  elements[13] = position[1];
  elements[14] = position[2];
  elements[3] = elements[7] = elements[11] = 0;
  elements[15] = 1;
  return target;
}

/** Rounds a computed number to a millionth, so that files hold 2.5 and not 2.4999999999999996. */
export function tidy(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

/** Tidies a computed vector. An axis that did not really change keeps the exact value that it had. */
export function tidyVector(x: number, y: number, z: number, previous: Vec3): Vec3 {
  return [tidyChange(x, previous[0]), tidyChange(y, previous[1]), tidyChange(z, previous[2])];
}

function tidyChange(value: number, was: number): number {
  return Math.abs(value - was) < 5e-7 ? was : tidy(value);
}

/** Like `tidyVector`, but by significant digits: a scale of 0.0000254 is as real as one of 25. */
export function tidyScale(x: number, y: number, z: number, previous: Vec3): Vec3 {
  const pick = (value: number, was: number): number =>
    Math.abs(value - was) <= Math.abs(was) * 1e-7 ? was : Number(value.toPrecision(7)) + 0;
  return [pick(x, previous[0]), pick(y, previous[1]), pick(z, previous[2])];
}

function wrapDegrees(degrees: number): number {
  return 180 - MathUtils.euclideanModulo(180 - degrees, 360);
}

/**
 * The angles of a rotation matrix. Every rotation has two sets, and endlessly many when the pitch is a
 * quarter turn. This takes the set nearest to `previous`, and keeps an unchanged angle as it was typed.
 */
export function anglesNear(rotation: Matrix4, previous: Vec3): Vec3 {
  const at = (index: number): number => rotation.elements[index] as number;
  const level = Math.hypot(at(1), at(5));
  const pitch = Math.atan2(-at(9), level) * RAD2DEG;
  let angles: Vec3;
  if (level < 1e-7) {
    angles = [pitch, Math.atan2(-at(2), at(0)) * RAD2DEG + Math.sign(pitch) * previous[2], previous[2]];
  } else {
    const first: Vec3 = [pitch, Math.atan2(at(8), at(10)) * RAD2DEG, Math.atan2(at(1), at(5)) * RAD2DEG];
    const second: Vec3 = [180 - first[0], first[1] + 180, first[2] + 180];
    const distance = (set: Vec3): number =>
      AXES.reduce<number>((sum, axis) => sum + Math.abs(wrapDegrees(set[axis] - previous[axis])), 0);
    // Ties go to the set whose pitch is within a quarter turn.
    angles = distance(second) < distance(first) - 1e-6 ? second : first;
  }
  const pick = (axis: 0 | 1 | 2): number =>
    Math.abs(wrapDegrees(angles[axis] - previous[axis])) < 1e-6
      ? previous[axis]
      : tidy(wrapDegrees(tidy(angles[axis])));
  return [pick(0), pick(1), pick(2)];
}

/** Right-handed unit axes as near as possible to `axes`, even if those are sheared or have no length. */
export function orthonormalBasis(
  axes: readonly [Vector3, Vector3, Vector3],
  target = new Matrix4(),
): Matrix4 {
  const found: (Vector3 | undefined)[] = [undefined, undefined, undefined];
  const accept = (index: number, direction: Vector3): void => {
    const axis = direction.clone().normalize();
    for (const other of found) if (other) axis.addScaledVector(other, -axis.dot(other));
    if (axis.lengthSq() > 1e-14) found[index] = axis.normalize();
  };
  const count = (): number => found.filter(Boolean).length;
  for (const index of AXES) if (count() < 2) accept(index, axes[index]);
  for (const index of AXES) {
    if (count() < 2 && !found[index]) accept(index, new Vector3().setComponent(index, 1));
  }
  const last = found.indexOf(undefined);
  found[last] = new Vector3().crossVectors(
    found[(last + 1) % 3] as Vector3,
    found[(last + 2) % 3] as Vector3,
  );
  return target.makeBasis(...(found as [Vector3, Vector3, Vector3]));
}

export function columnsOf(matrix: Matrix4): [Vector3, Vector3, Vector3] {
  const column = (index: number): Vector3 => new Vector3().setFromMatrixColumn(matrix, index);
  return [column(0), column(1), column(2)];
}

/**
 * The pose that gives `matrix`, staying as near to `previous` as it can: a mirrored axis stays the mirrored
 * one. `exact` is false if the matrix is sheared, which no pose can express.
 */
export function decomposeNear(matrix: Matrix4, previous: Pose): { pose: Pose; exact: boolean } {
  const axes = columnsOf(matrix);
  const signs = previous.scale.map((value) => (value < 0 ? -1 : 1)) as [number, number, number];
  if (matrix.determinant() * signs[0] * signs[1] * signs[2] < 0) {
    const mirrored = signs.indexOf(-1);
    const flip = mirrored < 0 ? axisMostReversed(axes, previous) : (mirrored as 0 | 1 | 2);
    signs[flip] = -signs[flip];
  }
  for (const index of AXES) axes[index].multiplyScalar(signs[index]);
  const basis = orthonormalBasis(axes);
  const length = (index: 0 | 1 | 2): number => axes[index].length() * signs[index];
  const origin = new Vector3().setFromMatrixPosition(matrix);
  const unit = columnsOf(basis);
  return {
    pose: {
      position: tidyVector(origin.x, origin.y, origin.z, previous.position),
      rotation: anglesNear(basis, previous.rotation),
      scale: tidyScale(length(0), length(1), length(2), previous.scale),
    },
    exact: AXES.every(
      (index) => axes[index].clone().cross(unit[index]).length() <= axes[index].length() * 1e-5,
    ),
  };
}

/** The axis to mirror so that the node turns least. */
function axisMostReversed(axes: readonly [Vector3, Vector3, Vector3], previous: Pose): 0 | 1 | 2 {
  const before = columnsOf(composeLocal({ rotation: previous.rotation }));
  const agreement = (index: 0 | 1 | 2): number => axes[index].clone().normalize().dot(before[index]);
  return AXES.reduce<0 | 1 | 2>(
    (best, index) => (agreement(index) < agreement(best) - 1e-9 ? index : best),
    0,
  );
}
