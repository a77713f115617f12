import {
  componentTypes,
  type Fields,
  type FieldView,
  type JsonObject,
  own,
  resourceTable,
  resourceTypes,
  type Schema,
  Transform,
  viewFields,
} from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { resourcesOf } from "./field-targets.ts";
import { viewTransform } from "./transform-view.ts";

export interface SectionView {
  /** Undefined for the transform, which every node has. */
  readonly component: string | undefined;
  /** Undefined for a component that no plugin declares. */
  readonly schema: Schema | undefined;
  readonly fields: readonly FieldView[];
  /** What the active node stores that no schema explains. */
  readonly unknown: JsonObject | undefined;
}

/** A component that only some of the selected nodes have. */
export interface PartialView {
  readonly component: string;
  readonly schema: Schema | undefined;
  readonly count: number;
}

export interface Inspection {
  readonly sections: readonly SectionView[];
  readonly partial: readonly PartialView[];
}

/** Where a scene has ended up with two of a singleton, every field of it is an identity. */
function fieldsOf(schema: Schema | undefined): Fields {
  if (!schema?.singleton) return schema?.fields ?? {};
  return Object.fromEntries(
    Object.entries(schema.fields).map(([name, spec]) => [name, { ...spec, travels: false }]),
  );
}

function viewSection(tab: SceneTab, { component, schema }: PartialView): SectionView {
  const stored = tab.selection.nodes.map((node) => own(node.record.components, component));
  const extra = Object.entries(stored.at(-1) ?? {}).filter(([name]) => !own(schema?.fields, name));
  return {
    component,
    schema,
    fields: viewFields(fieldsOf(schema), stored, (spec, references) =>
      resourcesOf(tab.scene, spec, references),
    ),
    unknown: !schema || extra.length > 0 ? Object.fromEntries(extra) : undefined,
  };
}

/** What says what a node is comes first, and the rest go by name. */
function compareComponents(a: PartialView, b: PartialView): number {
  const rank = ({ schema }: PartialView): number => (schema?.exclusive === undefined ? 1 : 0);
  return rank(a) - rank(b) || (a.component < b.component ? -1 : 1);
}

function viewComponents(tab: SceneTab): Inspection {
  const { nodes } = tab.selection;
  const counts = new Map<string, number>();
  for (const { record } of nodes) {
    for (const name in record.components) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const all = [...counts]
    .map(([component, count]) => ({
      component,
      count,
      schema: tab.scene.registry.find(componentTypes, component),
    }))
    .sort(compareComponents);
  return {
    sections: all.filter(({ count }) => count === nodes.length).map((each) => viewSection(tab, each)),
    partial: all.filter(({ count }) => count < nodes.length),
  };
}

/** What the component sections of a selection were made from. A drag changes none of it. */
interface Remembered {
  readonly sources: readonly unknown[];
  readonly components: readonly unknown[];
  readonly view: Inspection;
}

const remembered = new WeakMap<SceneTab, Remembered>();

function rememberedComponents(tab: SceneTab): Inspection {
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
  if (unchanged) return last.view;
  const view = viewComponents(tab);
  remembered.set(tab, { sources, components: nodes.map((node) => node.record.components), view });
  return view;
}

/** The sections are the transform's, then one for each component that all the selected nodes have. */
export function inspectSelection(tab: SceneTab): Inspection {
  if (!tab.selection.active) return { sections: [], partial: [] };
  const { sections, partial } = rememberedComponents(tab);
  const fields = viewTransform(tab);
  return {
    sections: [{ component: undefined, schema: Transform, fields, unknown: undefined }, ...sections],
    partial,
  };
}
