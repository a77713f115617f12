import { Vector3 } from "three";
import { type Json, type Schema, titleCase } from "../../document/index.ts";
import { fieldHandle, type Handle, type HandleContext, type HandleProvider } from "../../editor/index.ts";
import { columnsOf, tidy } from "../../scene/index.ts";
import { type ColliderSettings, heightOf, primitiveOf, readSettings } from "./collider-settings.ts";

type Axis = 0 | 1 | 2;

/** A side of the collider that can be dragged, and the field that it sets. */
interface Side {
  readonly name: "size" | "radius" | "height";
  readonly axis: Axis;
  readonly sign: 1 | -1;
}

function sidesOf({ shape, isCentred }: ColliderSettings): Side[] {
  const axes: Axis[] = isCentred ? [0, 1] : [0, 1, 2];
  if (shape === "box")
    return axes.flatMap((axis) => ([1, -1] as const).map((sign): Side => ({ name: "size", axis, sign })));
  const radius: Side = { name: "radius", axis: 0, sign: 1 };
  return shape === "sphere" ? [radius] : [radius, { name: "height", axis: 1, sign: 1 }];
}

/** A size or a height moves one side, so the offset changes to keep the opposite side where it is. */
function editOf(
  type: Schema,
  settings: ColliderSettings,
  { name, axis, sign }: Side,
  from: number,
  to: number,
): Record<string, Json> {
  const { size, offset, isCentred } = settings;
  const path = `components.${type.name}`;
  if (name === "radius") return { [`${path}.radius`]: to };
  const share = axis === 1 && !isCentred ? Math.min(sign, 0) : sign / 2;
  const count = isCentred ? 2 : 3;
  return {
    [`${path}.${name}`]: name === "size" ? size.with(axis, to).slice(0, count) : to,
    [`${path}.offset`]: offset.with(axis, tidy(offset[axis] + (to - from) * share)).slice(0, count),
  };
}

function handlesOf(type: Schema, settings: ColliderSettings, { node, camera }: HandleContext): Handle[] {
  const part = primitiveOf(settings);
  if (!part) return [];
  const world = node.worldMatrix();
  return sidesOf(settings).flatMap((side) => {
    const { name, axis, sign } = side;
    const value = { size: settings.size[axis], radius: settings.radius, height: heightOf(settings) }[name];
    const column = columnsOf(world)[axis];
    const direction = column.clone().normalize().multiplyScalar(sign);
    const reach = new Vector3().setComponent(axis, sign * (name === "radius" ? value : value / 2));
    const position = reach.add(new Vector3(...part.centre)).applyMatrix4(world);
    const away = direction.dot(camera.directionTo(position));
    // One on the origin would cover the gizmo's centre.
    const isOnOrigin = position.distanceTo(node.worldPosition()) < 1e-6;
    if (column.length() < 1e-9 || Math.abs(away) > 0.97 || isOnOrigin) return [];
    return fieldHandle(type, name, {
      id: name === "size" ? `collider.size.${sign > 0 ? "" : "-"}${"xyz"[axis]}` : `collider.${name}`,
      title: `Collider ${name === "size" ? ["Width", "Height", "Depth"][axis] : titleCase(name)}`,
      value,
      position,
      direction,
      faint: away > 0.2,
      valueAfter: (distance) => value + distance / column.length(),
      edit: (to) => editOf(type, settings, side, value, to),
    });
  });
}

export function colliderHandles(type: Schema): HandleProvider {
  return {
    component: type.name,
    handles: (stored, context) => handlesOf(type, readSettings(stored, type.space === "2d"), context),
  };
}
