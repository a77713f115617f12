import {
  componentTypes,
  describeMisfit,
  type Field,
  fitsField,
  isList,
  type Json,
  type JsonObject,
  jsonEqual,
  own,
  resourceTypes,
  type Schema,
  Transform,
  titleCase,
} from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { effectiveValue, type FieldAddress, resourcesAt, storedValue, travellers } from "./field-targets.ts";

/** Plain data, so that a row can tell cheaply that it has nothing new to show. */
export interface FieldView {
  readonly address: FieldAddress;
  readonly spec: Field;
  readonly label: string;
  readonly value: Json;
  readonly mixed: readonly boolean[];
  /** Why a stored value does not fit. */
  readonly problem: string | undefined;
  /** The fields of the inline resources that this one refers to. */
  readonly nested: readonly FieldView[];
}

export interface SectionView {
  /** Undefined for the transform, which every node has. */
  readonly component: string | undefined;
  /** Undefined for a component that no plugin declares. */
  readonly schema: Schema | undefined;
  readonly fields: readonly FieldView[];
  /** What the active node stores that no schema explains. */
  readonly unknown: JsonObject | undefined;
}

function viewField<T>(
  address: FieldAddress,
  spec: Field,
  all: readonly T[],
  read: (target: T) => Json | undefined,
): FieldView {
  const targets = travellers(spec, all);
  const label = spec.label ?? titleCase(address.resourceField ?? address.name);
  const value = effectiveValue(spec, read(targets.at(-1) as T));
  const mixed = isList(value) ? value.map(() => false) : [false];
  let problem: string | undefined;
  for (const target of targets) {
    const stored = read(target);
    const fits = stored === undefined || stored === value || fitsField(spec, stored);
    if (!fits) problem ??= describeMisfit(label, spec, stored);
    const other = fits && stored !== undefined ? stored : spec.default;
    if (other === value) continue;
    if (!isList(value) || !isList(other)) mixed[0] ||= !jsonEqual(value, other);
    else for (let item = 0; item < value.length; item++) mixed[item] ||= value[item] !== other[item];
  }
  return { address, spec, label, value, mixed, problem, nested: [] };
}

function viewResourceFields(tab: SceneTab, { address, spec }: FieldView): FieldView[] {
  const schema = tab.scene.registry.find(resourceTypes, spec.resourceType ?? "");
  const resources = schema ? resourcesAt(tab, travellers(spec, tab.selection.nodes), address) : [];
  if (!schema || resources.length === 0 || resources.some(({ type }) => type !== schema.name)) return [];
  return Object.entries(schema.fields).map(([resourceField, inner]) =>
    viewField({ ...address, resourceField }, inner, resources, (resource) => resource[resourceField]),
  );
}

function viewSection(tab: SceneTab, component: string | undefined, schema: Schema | undefined): SectionView {
  const { nodes, active } = tab.selection;
  const fields = Object.entries(schema?.fields ?? {}).map(([name, spec]) => {
    const address = { component, name };
    const view = viewField(address, spec, nodes, (node) => storedValue(node, address));
    return spec.kind === "resource" ? { ...view, nested: viewResourceFields(tab, view) } : view;
  });
  const stored = component === undefined ? undefined : own(active?.record.components, component);
  const extra = Object.entries(stored ?? {}).filter(([name]) => !own(schema?.fields, name));
  return {
    component,
    schema,
    fields,
    unknown: !schema || extra.length > 0 ? Object.fromEntries(extra) : undefined,
  };
}

export function hasComponent(node: SceneNode, name: string): boolean {
  return own(node.record.components, name) !== undefined;
}

/** The transform, then each component that all the selected nodes have. Empty if nothing is selected. */
export function inspectSelection(tab: SceneTab): SectionView[] {
  const { nodes, active } = tab.selection;
  if (!active) return [];
  const common = Object.keys(active.record.components ?? {})
    .filter((name) => nodes.every((node) => hasComponent(node, name)))
    .sort();
  return [
    viewSection(tab, undefined, Transform),
    ...common.map((name) => viewSection(tab, name, tab.scene.registry.find(componentTypes, name))),
  ];
}
