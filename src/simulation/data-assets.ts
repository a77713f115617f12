import {
  defineResource as defineSchema,
  type Fields,
  hasReference,
  isInlineReference,
  type ResourceRecord,
  type ResourceReference,
  readValues,
  resourceSuffix,
  resourceTypeOfPath,
  resourceTypes,
  type Schema,
  type SchemaOptions,
  type ValuesOf,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import { normalisePath, SCENE_SUFFIX, SIDECAR_SUFFIX } from "../project/index.ts";
import type { SceneNode } from "../scene/index.ts";
import type { Simulation } from "./simulation.ts";

/** A resource type of a project or a plugin. */
export type DataType<F extends Fields = Fields> = Schema<F> & { readonly isData: true };

export const isDataType = (schema: Schema | undefined): schema is DataType =>
  (schema as Partial<DataType> | undefined)?.isData === true;

/** Declares a resource type, whose values scripts read with `world.data`. */
export function defineResource<F extends Fields>(options: SchemaOptions<F>): DataType<F> {
  const suffix = resourceSuffix(options.name);
  if (suffix === SCENE_SUFFIX || suffix === SIDECAR_SUFFIX)
    throw new UserError(`A resource type can't be named ${options.name}: other files end in ${suffix}.`);
  return { ...defineSchema(options), isData: true };
}

function frozen<T>(value: T): T {
  if (typeof value === "object" && value)
    for (const part of Object.values(Object.freeze(value))) frozen(part);
  return value;
}

/** The data assets of one running world. Scripts need them at once, so all are loaded before any script runs. */
export class DataAssets {
  private readonly paths: string[] = [];
  private readonly values = new WeakMap<ResourceRecord, ValuesOf<Fields>>();

  constructor(private readonly simulation: Simulation) {}

  load(): void {
    const { scene, project } = this.simulation;
    if (!scene.registry.all(resourceTypes).some(isDataType)) return;
    for (const path of project.listing.value.keys())
      if (isDataType(resourceTypeOfPath(scene.registry, path))) this.paths.push(path);
    for (const path of this.paths) scene.resources.stateOf({ path });
    this.loadInline(scene.nodes.values());
    scene.changed.subscribe(({ edited }) => this.simulation.isMoving || this.loadInline(edited));
  }

  read<F extends Fields>(type: Schema<F>, source: string | ResourceReference | null): ValuesOf<F> {
    if (!source) throw new UserError(`No ${type.name} is set.`);
    const reference = typeof source === "string" ? { path: normalisePath(source) } : source;
    const name = isInlineReference(reference)
      ? `The resource "${reference.res}"`
      : (reference.path ?? reference.asset);
    const state = this.simulation.scene.resources.stateOf(this.asLoaded(reference));
    if (state.status === "failed") throw new UserError(state.message);
    if (state.status === "loading") throw new UserError(`There is no ${type.name} at ${name}.`);
    const record = state.content;
    if (record.type !== type.name)
      throw new UserError(`${name} has the type ${record.type}, not ${type.name}.`);
    // Every script shares them, and their defaults are the type's own.
    const values = this.values.get(record) ?? frozen(structuredClone(readValues(type, record)));
    this.values.set(record, values);
    return values as ValuesOf<F>;
  }

  /** Files were loaded by their paths, but a reference's id wins over its path. */
  private asLoaded(reference: ResourceReference): ResourceReference {
    if (isInlineReference(reference)) return reference;
    const { asset, path: hint } = reference;
    const isMeant = (path: string): boolean => this.simulation.scene.resources.get({ path })?.id === asset;
    const isHintGood = hint !== undefined && (asset === undefined || isMeant(hint));
    const path = isHintGood ? hint : (this.paths.find(isMeant) ?? hint);
    return path === undefined ? reference : { path };
  }

  /** A prefab's inline resources are read apart from its nodes. */
  private loadInline(nodes: Iterable<SceneNode>): void {
    const { resources } = this.simulation.scene;
    for (const node of nodes) {
      if (!node.isInner) continue;
      hasReference(node.record.components, (reference) => {
        if (isInlineReference(reference)) resources.stateOf(reference);
        return false;
      });
    }
  }
}
