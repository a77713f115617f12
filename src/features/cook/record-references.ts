// What the nodes and resources of one file lead to.
import {
  type AssetReference,
  assetKey,
  componentTypes,
  type Field,
  isAssetReference,
  isInlineReference,
  isList,
  isNodeReference,
  isObject,
  isReference,
  type Json,
  type JsonObject,
  mapReferences,
  type NodeRecord,
  outerId,
  own,
  partsOf,
  type ResourceRecord,
  resourceTypes,
  splitResourceId,
  withDefaults,
} from "../../document/index.ts";
import { analysers, type CookContext, findTemplateLoader } from "../../project/index.ts";
import { followAnalyser } from "./cook-file.ts";
import { nameOf } from "./findings.ts";

const FILE_ENDING = /[^.]\.\w{2,8}$/;

/** A record, and how to word where it is. Lines are worked out only for an error. */
export interface Holder {
  readonly via: string;
  place(): string;
}

interface Met {
  readonly reference: AssetReference;
  readonly holder: Holder;
  /** False if it only has the shape of a reference, in data that no field declares. */
  readonly isSure: boolean;
}

export class RecordReferences {
  /** The ids of the file's own resources that are in use. */
  readonly resources = new Set<string>();
  private readonly files = new Map<string, Met>();
  private readonly instances = new Map<string, { readonly holder: Holder; count: number }>();
  private readonly texts = new Map<string, string>();
  private readonly analyses: (() => Promise<void>)[] = [];
  private readonly paths = new Map<string, string>();

  constructor(
    private readonly context: CookContext,
    private readonly hasNode: (id: string) => boolean,
    private readonly resourceOf: (id: string) => [ResourceRecord, Holder] | undefined,
  ) {}

  addNode(node: NodeRecord, holder: Holder): void {
    if (node.instance) this.addInstance(node.instance, holder);
    for (const name in node.components) {
      this.addValues("component", name, node.components[name] as JsonObject, holder);
      this.analyse("component", name, node.components[name] as JsonObject, holder);
    }
    for (const partial of Object.values(node.overrides ?? {})) {
      if (isAssetReference(partial?.instance)) this.addInstance(partial.instance, holder);
      for (const [name, stored] of Object.entries(isObject(partial?.components) ? partial.components : {}))
        if (isObject(stored)) this.addValues("override", name, stored, holder);
    }
  }

  addResource(resource: ResourceRecord, holder: Holder): void {
    const { id, type, ...values } = resource;
    if (this.resources.has(id)) return;
    this.resources.add(id);
    this.addValues("resource", type, values, holder);
    this.analyse("resource", type, values, holder);
  }

  analyse(kind: "component" | "resource", type: string, stored: JsonObject, holder: Holder): void {
    const { registry } = this.context.project;
    for (const analyser of registry.all(analysers)) {
      if (!("inValues" in analyser) || analyser.type !== type) continue;
      const values = withDefaults(
        registry.find(kind === "resource" ? resourceTypes : componentTypes, type),
        stored,
      );
      this.analyses.push(() =>
        followAnalyser(this.context, analyser, holder.via, () => analyser.inValues(values)),
      );
    }
  }

  /** Tells the cooker of all that was added. */
  async follow(): Promise<void> {
    const { context } = this;
    for (const [key, { reference, holder, isSure }] of this.files) {
      const path = await context.need(reference, holder.via);
      if (path !== undefined) this.paths.set(key, path);
      else if (isSure) context.refuse(`${holder.place()} needs ${nameOf(reference)}, which is missing.`);
    }
    for (const [key, { holder, count }] of this.instances) {
      const path = this.paths.get(key);
      if (path === undefined) continue;
      if (findTemplateLoader(context.project.registry, path)) context.place(path, count);
      else context.refuse(`${holder.place()}: ${path} is not a kind of file that can be placed.`);
    }
    for (const [text, via] of this.texts) await context.mention(text, via);
    for (const analyse of this.analyses) await analyse();
  }

  /** A record with each file named by where it is now. A game's files never move, so they need no ids. */
  withPaths<T extends Json>(record: T): T {
    if (this.paths.size === 0) return record;
    return mapReferences(record, (reference) => {
      const path = isAssetReference(reference) ? this.paths.get(assetKey(reference)) : undefined;
      return path === undefined ? reference : { path };
    });
  }

  private addValues(
    kind: "component" | "override" | "resource",
    type: string,
    stored: JsonObject,
    holder: Holder,
  ): void {
    const schema = this.context.project.registry.find(
      kind === "resource" ? resourceTypes : componentTypes,
      type,
    );
    this.context.use(type, holder.via);
    for (const key in stored) {
      this.context.use(key, holder.via);
      this.addValue(stored[key], own(schema?.fields, key), holder, kind === "component");
    }
  }

  /** An override's node references are about the inside of its instance, which is not at hand. */
  private addValue(
    value: Json | undefined,
    spec: Field | undefined,
    holder: Holder,
    checksNodes: boolean,
  ): void {
    if (typeof value === "string") {
      if (FILE_ENDING.test(value) && !this.texts.has(value)) this.texts.set(value, holder.via);
    } else if (isObject(value) && isReference(value) && (!spec || partsOf(spec, value).length === 0)) {
      this.addReference(value, spec, holder, checksNodes);
    } else if (isObject(value) || (isList(value) && (spec?.of || typeof value[0] !== "number"))) {
      const specs = new Map(spec && partsOf(spec, value).map((part) => [part.key, part.spec]));
      for (const [key, item] of Object.entries(value))
        this.addValue(item, specs.get(key), holder, checksNodes);
    }
  }

  private addReference(
    value: JsonObject,
    spec: Field | undefined,
    holder: Holder,
    checksNodes: boolean,
  ): void {
    if (isInlineReference(value)) this.addInline(value.res, holder, spec?.kind === "resource");
    else if (isNodeReference(value)) {
      if (checksNodes && spec?.kind === "node" && !spec.weak && !this.hasNode(outerId(value.node)))
        this.context.refuse(
          `${holder.place()} refers to the node "${value.node}", which is not in the scene.`,
        );
    } else {
      const { asset, path = "" } = value as AssetReference;
      const isDeclared = spec?.kind === "asset" || spec?.kind === "resource";
      this.addFile(value, holder, isDeclared || asset !== undefined || FILE_ENDING.test(path));
    }
  }

  private addInstance(reference: AssetReference, holder: Holder): void {
    this.addFile(reference, holder, true);
    const placing = this.instances.get(assetKey(reference)) ?? { holder, count: 0 };
    placing.count++;
    this.instances.set(assetKey(reference), placing);
  }

  private addInline(written: string, holder: Holder, isSure: boolean): void {
    const { path, id } = splitResourceId(written);
    const found = path === undefined ? this.resourceOf(id) : undefined;
    if (path !== undefined) this.addFile({ path }, holder, isSure);
    else if (found) this.addResource(...found);
    else if (isSure)
      this.context.refuse(`${holder.place()} needs the resource "${id}", which is not in the file.`);
  }

  private addFile(reference: AssetReference, holder: Holder, isSure: boolean): void {
    const key = assetKey(reference);
    const known = this.files.get(key);
    if (!known || (isSure && !known.isSure)) this.files.set(key, { reference, holder, isSure });
  }
}
