import { Vector3 } from "three";
import type { Schema, Vec3 } from "../../document/index.ts";
import {
  defineHandleProvider,
  fieldHandle,
  type Handle,
  type HandleContext,
  type HandleProvider,
} from "../../editor/index.ts";
import { columnsOf } from "../../scene/index.ts";
import { boxFaceHandles } from "../shapes/editor.tsx";
import { NavAgent, NavBounds, NavExclusion, NavLink } from "./schema.ts";

/** A handle moves along one line, so a point has one for each axis, which stand off it by this much. */
const STAND_OFF_PIXELS = 34;

/** `axes` are what one unit of each of the field's parts is in the world. */
function pointHandles(
  type: Schema,
  name: string,
  value: Vec3,
  point: Vector3,
  axes: readonly Vector3[],
  { camera }: HandleContext,
): Handle[] {
  return axes.flatMap((axis, index) => {
    const direction = axis.clone().normalize();
    if (axis.length() < 1e-9 || Math.abs(direction.dot(camera.directionTo(point))) > 0.97) return [];
    const part = value[index] as number;
    return fieldHandle(type, name, {
      id: `${name}.${"xyz"[index]}`,
      title: "XYZ"[index] as string,
      value: part,
      position: point.clone().addScaledVector(direction, STAND_OFF_PIXELS * camera.metresPerPixel(point)),
      from: point,
      direction,
      valueAfter: (distance) => part + distance / axis.length(),
      edit: (to) => ({ [`components.${type.name}.${name}`]: value.with(index, to) }),
    });
  });
}

const WORLD_AXES = [0, 1, 2].map((axis) => new Vector3().setComponent(axis, 1));

export const navmeshHandles: readonly HandleProvider[] = [
  ...[NavBounds, NavExclusion].map((type) =>
    defineHandleProvider(type, ({ size }, context) => boxFaceHandles(type, size, context)),
  ),
  defineHandleProvider(NavLink, ({ end }, context) => {
    const matrix = context.node.worldMatrix();
    return pointHandles(
      NavLink,
      "end",
      end,
      new Vector3(...end).applyMatrix4(matrix),
      columnsOf(matrix),
      context,
    );
  }),
  defineHandleProvider(NavAgent, ({ goal, point }, context) =>
    goal === "point"
      ? pointHandles(NavAgent, "point", point, new Vector3(...point), WORLD_AXES, context)
      : [],
  ),
];
