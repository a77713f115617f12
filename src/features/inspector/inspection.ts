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
  resourceTable,
  resourceTypes,
  type Schema,
  Transform,
  titleCase,
  type Vec3,
} from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { type Pose, poseOf, type SceneNode } from "../../scene/index.ts";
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

const PIXEL_POSITION = {
  ...Transform.fields.position,
  step: 1,
  unit: "px",
  tooltip: "Pixels from the parent",
};

/** One bit for each axis. */
function differingAxes(a: Vec3, b: Vec3): number {
  return a === b ? 0 : (a[0] === b[0] ? 0 : 1) | (a[1] === b[1] ? 0 : 2) | (a[2] === b[2] ? 0 : 4);
}

type Differences = Record<keyof Pose, number>;

function compareTransforms(nodes: readonly SceneNode[], pose: Pose): Differences {
  const differs = { position: 0, rotation: 0, scale: 0 };
  for (const { record } of nodes) {
    const other = poseOf(record);
    differs.position |= differingAxes(pose.position, other.position);
    differs.rotation |= differingAxes(pose.rotation, other.rotation);
    differs.scale |= differingAxes(pose.scale, other.scale);
  }
  return differs;
}

/** With more nodes than this, which axes are mixed is worked out after a drag and not in each of its frames. */
export const MOST_COMPARED_LIVE = 1000;
const lastDifferences = new WeakMap<readonly SceneNode[], Differences>();

/** A transform always fits its fields. */
function viewTransform({ selection: { nodes }, scene: { is2d }, document }: SceneTab): SectionView {
  const pose = poseOf(nodes.at(-1)?.record ?? {});
  const waits = document.openTransaction && nodes.length > MOST_COMPARED_LIVE;
  const differs = (waits && lastDifferences.get(nodes)) || compareTransforms(nodes, pose);
  lastDifferences.set(nodes, differs);
  const fields = (["position", "rotation", "scale"] as const).map((name): FieldView => {
    const spec = is2d && name === "position" ? PIXEL_POSITION : Transform.fields[name];
    const address = { component: undefined, name };
    return {
      address,
      spec,
      label: titleCase(name),
      value: pose[name],
      mixed: [1, 2, 4].map((bit) => (differs[name] & bit) !== 0),
      problem: undefined,
      nested: [],
    };
  });
  return { component: undefined, schema: Transform, fields, unknown: undefined };
}

function viewSection(tab: SceneTab, component: string, schema: Schema | undefined): SectionView {
  const { nodes, active } = tab.selection;
  const fields = Object.entries(schema?.fields ?? {}).map(([name, spec]) => {
    const address = { component, name };
    const view = viewField(address, spec, nodes, (node) => storedValue(node, address));
    return spec.kind === "resource" ? { ...view, nested: viewResourceFields(tab, view) } : view;
  });
  const stored = own(active?.record.components, component);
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

function viewComponents(tab: SceneTab): SectionView[] {
  const { nodes, active } = tab.selection;
  return Object.keys(active?.record.components ?? {})
    .filter((name) => nodes.every((node) => hasComponent(node, name)))
    .sort()
    .map((name) => viewSection(tab, name, tab.scene.registry.find(componentTypes, name)));
}

/** What the component sections of a selection were made from. A drag changes none of it. */
interface Remembered {
  readonly sources: readonly unknown[];
  readonly components: readonly unknown[];
  readonly sections: readonly SectionView[];
}

const remembered = new WeakMap<SceneTab, Remembered>();

function rememberedComponents(tab: SceneTab): readonly SectionView[] {
  const { nodes } = tab.selection;
  const { registry } = tab.scene;
  const sources = [
    nodes,
    registry.all(componentTypes),
    registry.all(resourceTypes),
    ...tab.document.all(resourceTable).values(),
  ];
  const last = remembered.get(tab);
  const unchanged =
    last?.sources.length === sources.length &&
    sources.every((source, index) => source === last.sources[index]) &&
    nodes.every((node, index) => node.record.components === last.components[index]);
  if (unchanged) return last.sections;
  const sections = viewComponents(tab);
  remembered.set(tab, { sources, components: nodes.map((node) => node.record.components), sections });
  return sections;
}

/** The transform, then each component that all the selected nodes have. Empty if nothing is selected. */
export function inspectSelection(tab: SceneTab): SectionView[] {
  return tab.selection.active ? [viewTransform(tab), ...rememberedComponents(tab)] : [];
}
