import { Matrix3, Vector3 } from "three";
import type { Components, Field, Json, Schema, Vec3 } from "../../document/index.ts";
import {
  defineHandleProvider,
  distanceBetween,
  fieldHandle,
  type Handle,
  type HandleContext,
  originFollowers,
} from "../../editor/index.ts";
import type { Registry } from "../../plugin/index.ts";
import { columnsOf, composeLocal, poseOf, tidyVector } from "../../scene/index.ts";
import { Shape } from "./shape.ts";

const AXES = [
  { axis: 0, name: "x", title: "Width" },
  { axis: 1, name: "y", title: "Height" },
  { axis: 2, name: "z", title: "Depth" },
] as const;

/** On a shape that is smaller than this on screen, the handles would cover it and each other. */
const LEAST_PIXELS = 28;
const CLEAR_PIXELS = 16;

function followerEdits(
  registry: Registry,
  components: Components | undefined,
  shift: Vector3,
): Record<string, Json> {
  const edits = Object.entries(components ?? {}).flatMap(([name, stored]) =>
    Object.entries(registry.find(originFollowers, name)?.edit(stored, shift) ?? {}),
  );
  return Object.fromEntries(edits);
}

/** One handle on each face. Dragging it moves that face, and the opposite one stays where it is. */
export function boxFaceHandles(
  type: Schema<{ size: Field<Vec3> }>,
  size: Vec3,
  { node, camera, origin, registry }: HandleContext,
  isFlat = false,
): Handle[] {
  const world = node.worldMatrix();
  const columns = columnsOf(world);
  const diagonal = Math.hypot(...columns.map((column, axis) => column.length() * (size[axis] as number)));
  if (diagonal < camera.metresPerPixel(origin) * LEAST_PIXELS) return [];
  const height = isFlat ? 0 : size[1];
  const { components } = node.record;
  const { position } = poseOf(node.record);
  const toParent = new Matrix3().setFromMatrix4(composeLocal(node.record));

  const handleOn = ({ axis, name, title }: (typeof AXES)[number], side: 1 | -1): Handle[] => {
    const metresPerUnit = columns[axis].length();
    const direction = columns[axis].clone().normalize().multiplyScalar(side);
    const centre = new Vector3(0, height / 2, 0);
    const face = centre
      .setComponent(axis, centre.getComponent(axis) + (side * size[axis]) / 2)
      .applyMatrix4(world);
    const away = direction.dot(camera.directionTo(face));
    if (metresPerUnit < 1e-9 || Math.abs(away) > 0.97) return [];
    // The gizmo's centre is at the origin, so a handle that would cover it stands off its face.
    const crowding = CLEAR_PIXELS - distanceBetween(camera.toScreen(face), camera.toScreen(origin));
    const standOff =
      crowding > 0 ? ((CLEAR_PIXELS + 4) * camera.metresPerPixel(face)) / Math.sqrt(1 - away * away) : 0;
    // The origin is the middle of the base: it follows the bottom face wholly, the sides by half, and never the top.
    const originShare = axis === 1 ? Math.min(side, 0) : side / 2;
    return [
      fieldHandle(type, "size", {
        id: `size.${side > 0 ? "" : "-"}${name}`,
        title,
        spec: { ...type.fields.size, unit: "m" },
        value: size[axis],
        position: face.addScaledVector(direction, standOff),
        faint: away > 0.2,
        direction,
        valueAfter: (distance) => size[axis] + distance / metresPerUnit,
        edit(length) {
          const shift = new Vector3().setComponent(axis, (length - size[axis]) * originShare);
          const { x, y, z } = shift
            .clone()
            .applyMatrix3(toParent)
            .add(new Vector3(...position));
          return {
            ...followerEdits(registry, components, shift),
            [`components.${type.name}.size`]: size.with(axis, length),
            position: tidyVector(x, y, z, position),
          };
        },
      }),
    ];
  };
  return AXES.filter(({ axis }) => !isFlat || axis !== 1).flatMap((axis) => [
    ...handleOn(axis, 1),
    ...handleOn(axis, -1),
  ]);
}

export const faceHandles = defineHandleProvider(Shape, ({ kind, size }, context) =>
  boxFaceHandles(Shape, size, context, kind === "plane"),
);
