// What a track can drive, and how its values become numbers and back.
import {
  clampToField,
  componentTypes,
  type Field,
  field,
  type Json,
  type NodeRecord,
  nodeWithDefaults,
  own,
  srgbChannels,
  Transform,
  titleCase,
  valueAt,
} from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";

const HIDDEN = field.boolean();
const SIZES: Partial<Record<Field["kind"], number>> = { number: 1, vec2: 2, vec3: 3, color: 3, rect: 4 };
/** These can only jump from one key's value to the next. */
const DISCRETE_KINDS = ["boolean", "enum", "flags", "string", "resource", "asset"];
/** A clip that changed its own player would never settle. */
const FIXED_COMPONENTS = ["Animator"];

/** How many numbers a value is. Zero for one that can't be blended. */
export function sizeOf({ kind }: Field): number {
  return SIZES[kind] ?? 0;
}

/** The field at a path such as "components.PointLight.color". Undefined if no track can drive it. */
export function animatableField(registry: Registry, path: readonly string[]): Field | undefined {
  const [key = "", type = "", name = "", ...inner] = path;
  if (key !== "components")
    return path.length > 1 ? undefined : key === "hidden" ? HIDDEN : own(Transform.fields, key);
  let spec = FIXED_COMPONENTS.includes(type)
    ? undefined
    : own(registry.find(componentTypes, type)?.fields, name);
  if (spec?.hidden || spec?.readOnly || spec?.unique) return undefined;
  for (const part of inner) spec = spec?.kind === "map" ? spec.of : own(spec?.fields, part);
  return spec && (sizeOf(spec) > 0 || DISCRETE_KINDS.includes(spec.kind)) ? spec : undefined;
}

/** Every path of a node that a track can drive. */
export function animatablePaths(registry: Registry, record: NodeRecord): string[][] {
  const filled = nodeWithDefaults(registry, record);
  const found: string[][] = [];
  const open = [["position"], ["rotation"], ["scale"], ["hidden"], ["components"]];
  for (const path of open) {
    const value = valueAt(filled, path);
    if (animatableField(registry, path)) found.push(path);
    else if (path.length < 5 && value && typeof value === "object" && !Array.isArray(value))
      open.push(...Object.keys(value).flatMap((key) => (key.includes(".") ? [] : [[...path, key]])));
  }
  return found;
}

export function shownValue(
  registry: Registry,
  record: NodeRecord,
  path: readonly string[],
): Json | undefined {
  return valueAt(record, path) ?? valueAt(nodeWithDefaults(registry, record), path);
}

/** "Position", or "Point Light › Intensity". */
export function describePath(path: readonly string[]): string {
  return (path[0] === "components" ? path.slice(1) : path).map(titleCase).join(" › ");
}

export function numbersOf(spec: Field, value: Json): readonly number[] {
  if (spec.kind === "color") return srgbChannels(value as string);
  return spec.kind === "number" ? [value as number] : (value as readonly number[]);
}

/** The nearest value that the field takes. */
export function valueFrom(spec: Field, numbers: ArrayLike<number>): Json {
  const list = Array.from({ length: sizeOf(spec) }, (_, at) => numbers[at] as number);
  if (spec.kind === "number") return clampToField(spec, list[0] as number);
  if (spec.kind !== "color") return list.map((number) => clampToField(spec, number));
  const byte = (share: number): number => Math.round(Math.min(Math.max(share, 0), 1) * 255);
  return `#${list.map((share) => byte(share).toString(16).padStart(2, "0")).join("")}`;
}
