import {
  type ChangeSet,
  componentTypes,
  type Document,
  type Json,
  type NodeRecord,
  nodeTable,
  outerId,
  resourceTable,
  type Space,
  settingsTable,
} from "../document/index.ts";
import { Cell, type Dispose, disposeAll, type Registry, Signal, UserError } from "../plugin/index.ts";
import type { AssetSource } from "./assets.ts";
import { type CombinedParts, meshCombiners } from "./combiners.ts";
import { ComponentIndex } from "./component-index.ts";
import { Instances, type TreeEditDraft } from "./instances.ts";
import { LiveRecords } from "./live-records.ts";
import { meshSources } from "./mesh-part.ts";
import { type Cause, NodeParts } from "./node-parts.ts";
import { NodeTree, type TreeChange } from "./node-tree.ts";
import { PlacingBudget } from "./placing-budget.ts";
import { SceneResources } from "./resources.ts";
import { Rigs } from "./rigs.ts";
import type { SceneNode } from "./scene-node.ts";
import { SpatialIndex } from "./spatial-index.ts";
import type { TemplateSource, TemplateState } from "./templates.ts";
import { refuseDeepening, refuseOrphans } from "./tree-guards.ts";

export interface SceneChange extends TreeChange {
  /** The `resourceKey` of each resource that was added, changed or removed, which for an inline one is its id. */
  readonly resources: readonly string[];
  /** The skinned meshes whose joints have moved. Their bounds may have changed, and nothing else of them. */
  readonly bent: readonly SceneNode[];
  /** True if it only shows what a running world or a preview has set. */
  readonly isLive: boolean;
}

/** The node tree over a document. It follows the document's changes, and never writes back. */
export class Scene {
  readonly changed = new Signal<SceneChange>();
  readonly spatial = new SpatialIndex();
  readonly resources: SceneResources;
  readonly dispose: Dispose;
  /** The seconds for which it has been running, which move what sways or flows. It is 0 at rest. */
  readonly time = new Cell(0);
  private readonly tree: NodeTree = new NodeTree((node, before) => this.parts.of(node, before));
  readonly rigs = new Rigs(this.tree.nodes);
  private readonly instances: Instances;
  private readonly budget: PlacingBudget;
  /** While a game is played, takes the values that no edit of the document could carry to it. */
  setLiveValue: ((id: string, path: readonly string[], value: Json | undefined) => void) | undefined;
  private readonly live: LiveRecords;
  private readonly parts: NodeParts;
  private readonly components: ComponentIndex;

  constructor(
    readonly registry: Registry,
    readonly document: Document,
    readonly templates: TemplateSource,
    readonly assets: AssetSource,
  ) {
    this.resources = new SceneResources(document, assets);
    const authored = (id: string): NodeRecord | undefined => document.get(nodeTable, id);
    this.budget = new PlacingBudget(templates, document.all(nodeTable).values(), (refusal) =>
      registry.reportFailure(refusal, refusal),
    );
    this.instances = new Instances(templates, this.budget, (id) => this.live.recordOf(id, authored));
    this.live = new LiveRecords(this.tree.nodes, this.instances);
    this.parts = new NodeParts(this, this.instances, () => this.apply({ put: [], remove: [] }, []));
    this.components = new ComponentIndex(this.tree.nodes, this.parts.componentsSeen);
    const edit: TreeEditDraft = { put: [], remove: [] };
    for (const record of document.all(nodeTable).values()) this.instances.follow(undefined, record, edit);
    this.parts.combinations.restart();
    this.apply(edit, []);
    this.spatial.splitLargeLeaves();

    this.dispose = disposeAll(
      document.addGuard((changes) => refuseOrphans(this, changes)),
      document.addGuard((changes) => refuseDeepening(this, changes)),
      document.addGuard((changes) => this.budget.refuseGrowth(changes.of(nodeTable))),
      document.changed.subscribe((changes) => this.follow(changes)),
      templates.onChange((key) => this.reloadInstances(this.budget.followTemplate(key))),
      assets.onChange((key) => this.followAsset(key)),
      registry.onChange(meshSources, () => this.reshape([...this.tree.nodes.values()])),
      registry.onChange(meshCombiners, () => {
        this.parts.combinations.restart();
        this.reshape([...this.tree.nodes.values()]);
      }),
      () => this.parts.combinations.dispose(),
    );
  }

  /** Stands above the top-level nodes. It is not a node of the scene. */
  get root(): SceneNode {
    return this.tree.root;
  }

  /** A 2D scene lies in the XY plane, and its unit is the pixel. */
  get is2d(): boolean {
    return this.document.get(settingsTable, "scene")?.values.space === "2d";
  }

  get space(): Space {
    return this.is2d ? "2d" : "3d";
  }

  /** Every node by id, the inner nodes of instances included. */
  get nodes(): ReadonlyMap<string, SceneNode> {
    return this.tree.nodes;
  }

  node(id: string): SceneNode | undefined {
    return this.tree.nodes.get(id);
  }

  requireNode(id: string): SceneNode {
    const node = this.node(id);
    if (!node) throw new UserError(`There is no node with the id "${id}".`);
    return node;
  }

  /** The instance that an inner node belongs to. For any other node, the node itself. */
  ownerOf(node: SceneNode): SceneNode {
    return this.node(outerId(node.id)) ?? node;
  }

  /** A lock holds for the node that has it and, on an instance, for what the instance places. */
  isLocked(node: SceneNode): boolean {
    return node.record.locked === true || (node.isInner && this.ownerOf(node).record.locked === true);
  }

  /** Whether an instance's asset is loading, ready or broken. Undefined for a node that is no instance. */
  instanceState(node: SceneNode): TemplateState | undefined {
    return this.instances.stateOf(node.id);
  }

  /** An inner node as it would be without this scene's overrides. Undefined for any other node. */
  inheritedRecord(node: SceneNode): NodeRecord | undefined {
    return node.isInner ? this.instances.recordOf(node.id, { inherited: true }) : undefined;
  }

  /** True while it shows anything that the document does not hold. */
  get isLive(): boolean {
    return !this.live.isEmpty;
  }

  /** The components that its nodes have and that no plugin declares. */
  get unknownComponents(): string[] {
    return [...this.parts.componentsSeen].filter(
      (name) => !this.registry.find(componentTypes, name) && this.withComponent(name).size > 0,
    );
  }

  /** Shows these in place of the document's nodes, or beside them. A parent must be there already. */
  showLive(records: readonly NodeRecord[]): void {
    if (records.length === 0) return;
    this.apply(this.live.put(records), [], "live");
  }

  /** Shows the scene without a node and all below it. */
  hideLive(node: SceneNode): void {
    this.apply(this.live.remove(node), []);
  }

  clearLive(): void {
    this.time.set(0);
    const edit = this.live.clear();
    if (edit.put.length + edit.remove.length > 0) this.apply(edit, []);
  }

  /** A node as it is apart from what is live. Undefined for one that was spawned. */
  authoredRecord(id: string): NodeRecord | undefined {
    return this.live.authoredRecord(id);
  }

  /** Undefined unless a combiner has replaced some of the node's geometry. */
  combinedPartsOf(node: SceneNode): CombinedParts | undefined {
    return this.parts.combinations.of(node);
  }

  /** A live set. Each is made when first asked for, so common components cost nothing until then. */
  withComponent(name: string): ReadonlySet<SceneNode> {
    return this.components.nodesWith(name);
  }

  private follow(changes: ChangeSet): void {
    if (!changes.touches(nodeTable) && !changes.touches(resourceTable)) return;
    const edit: TreeEditDraft = { put: [], remove: [] };
    const stale = this.budget.followEdit(changes.of(nodeTable));
    for (const { before, after } of changes.of(nodeTable)) this.instances.follow(before, after, edit);
    this.apply(
      this.live.reconcile(edit),
      Array.from(changes.of(resourceTable), ({ id }) => id),
    );
    this.reloadInstances(stale);
  }

  private reloadInstances(keys: readonly string[]): void {
    for (const key of keys) {
      const edit: TreeEditDraft = { put: [], remove: [] };
      this.instances.reload(key, edit);
      if (edit.put.length > 0) this.apply(this.live.reconcile(edit), []);
    }
  }

  private followAsset(key: string): void {
    this.reshape(this.parts.assetUsers.nodesUsing(key));
    const resources = this.resources.keysIn(key);
    if (resources.length > 0) this.apply({ put: [], remove: [] }, resources);
  }

  private reshape(nodes: readonly SceneNode[]): void {
    if (nodes.length === 0) return;
    this.apply({ put: nodes.map((node) => node.record), remove: [] }, [], "reshape");
  }

  private apply(edit: TreeEditDraft, resources: readonly string[], cause: Cause = "edit"): void {
    this.parts.cause = cause;
    const change = this.parts.follow(this.tree.apply(this.instances.settle(edit)));
    for (const node of change.removed) this.spatial.remove(node);
    const bent = this.rigs.follow(change);
    for (const node of change.placed) this.spatial.update(node);
    for (const node of bent) this.spatial.update(node);
    this.components.follow(change);
    this.changed.emit({ ...change, resources, bent, isLive: cause === "live" });
  }
}
