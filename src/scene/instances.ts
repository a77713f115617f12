/*
 * An instance's source may hold instances of its own, and each level may override any level below it. So a nested
 * instance is expanded exactly as one of the document is, with one more layer of overrides: its own source's, and
 * then, from each level above, those whose keys lead into it.
 */
import {
  type AssetReference,
  assetKey,
  DEEPEST_INSTANCE,
  type NodeRecord,
  outerId,
  own,
} from "../document/index.ts";
import { type Overrides, overridden, overridesWithin, placedRecord } from "./inner-records.ts";
import { type MeshPart, NO_PARTS, PLACEHOLDER_PARTS } from "./mesh-part.ts";
import type { PlacingBudget } from "./placing-budget.ts";
import type { Template, TemplateNode, TemplateSource, TemplateState } from "./templates.ts";

export interface TreeEditDraft {
  readonly put: NodeRecord[];
  readonly remove: string[];
  /** Set if a node may be listed twice, which only happens to guests and to nested instances. */
  mayRepeat?: boolean;
}

interface Placing {
  readonly reference: AssetReference;
  /** Innermost first. The last is the document's own. */
  readonly layers: readonly Overrides[];
}

interface Expansion extends Placing {
  readonly key: string;
  readonly state: TemplateState;
}

function templateOf(expansion: Expansion | undefined): Template | undefined {
  return expansion?.state.status === "ready" ? expansion.state.content : undefined;
}

function addTo(groups: Map<string, Set<string>>, key: string, id: string): void {
  if (!groups.get(key)?.add(id)) groups.set(key, new Set([id]));
}

function removeFrom(groups: Map<string, Set<string>>, key: string, id: string): void {
  const group = groups.get(key);
  if (group?.delete(id) && group.size === 0) groups.delete(key);
}

/** The instance that places a node directly. Empty for a node of the document. */
function placerId(id: string): string {
  return id.slice(0, Math.max(id.lastIndexOf("/"), 0));
}

/** Turns each instance into the inner nodes that it places, so that the tree sees only plain nodes. */
export class Instances {
  private readonly expansions = new Map<string, Expansion>();
  private readonly idsByAsset = new Map<string, Set<string>>();
  /** By instance of the document: the nodes whose parent is inside an instance, and may come and go. */
  private readonly guests = new Map<string, Set<string>>();

  constructor(
    private readonly templates: TemplateSource,
    private readonly budget: PlacingBudget,
    private readonly authored: (id: string) => NodeRecord | undefined,
  ) {}

  stateOf(id: string): TemplateState | undefined {
    return this.expansions.get(id)?.state;
  }

  /** The parts that a node gets from an instance: a model's mesh, or the placeholder for a broken asset. */
  partsOf(id: string): readonly MeshPart[] {
    if (this.expansions.size === 0) return NO_PARTS;
    if (this.expansions.get(id)?.state.status === "failed") return PLACEHOLDER_PARTS;
    return this.templateNodeOf(id)?.parts ?? NO_PARTS;
  }

  /** A node's record now or, with `inherited`, an inner node's as it would be without the document's overrides. */
  recordOf(id: string, { inherited = false } = {}): NodeRecord | undefined {
    const ownerId = placerId(id);
    if (ownerId === "") return this.authored(id);
    const [source, layers = []] = [this.templateNodeOf(id), this.expansions.get(ownerId)?.layers];
    return (
      source &&
      overridden(placedRecord(ownerId, source), source.record.id, inherited ? layers.slice(0, -1) : layers)
    );
  }

  /** Adds to `edit` what one change of the document means for the tree. */
  follow(before: NodeRecord | undefined, after: NodeRecord | undefined, edit: TreeEditDraft): void {
    if (after) edit.put.push(after);
    else if (before) edit.remove.push(before.id);
    if (before?.parent !== after?.parent) {
      if (before?.parent?.includes("/")) removeFrom(this.guests, outerId(before.parent), before.id);
      if (after?.parent?.includes("/")) addTo(this.guests, outerId(after.parent), after.id);
    }
    if (after?.instance)
      this.expand(after.id, { reference: after.instance, layers: [after.overrides] }, edit);
    else if (before?.instance) this.expand(before.id, undefined, edit);
  }

  /** Adds to `edit` what a change of an asset's state means for the tree. */
  reload(key: string, edit: TreeEditDraft): void {
    for (const id of [...(this.idsByAsset.get(key) ?? [])]) {
      const [placing, record] = [this.expansions.get(id), this.recordOf(id)];
      if (!placing || !record) continue;
      edit.put.push(record);
      edit.mayRepeat ||= id.includes("/");
      this.expand(id, placing, edit);
    }
  }

  /** Lists each node once, as it is in the end. */
  settle(edit: TreeEditDraft): TreeEditDraft {
    if (!edit.mayRepeat) return edit;
    const gone = new Set(edit.remove.filter((id) => !this.templateNodeOf(id) && !this.authored(id)));
    const put = new Map(edit.put.map((record) => [record.id, record]));
    return { put: [...put.values()].filter(({ id }) => !gone.has(id)), remove: [...gone] };
  }

  private templateNodeOf(id: string): TemplateNode | undefined {
    const ownerId = placerId(id);
    return templateOf(this.expansions.get(ownerId))?.nodes.get(id.slice(ownerId.length + 1));
  }

  private expand(id: string, placing: Placing | undefined, edit: TreeEditDraft): void {
    const old = this.expansions.get(id);
    const next = placing && {
      ...placing,
      key: assetKey(placing.reference),
      state: this.load(id, placing.reference),
    };
    if (old && old.key !== next?.key) removeFrom(this.idsByAsset, old.key, id);
    if (next && old?.key !== next.key) addTo(this.idsByAsset, next.key, id);
    if (next) this.expansions.set(id, next);
    else this.expansions.delete(id);

    const [oldTemplate, template] = [templateOf(old), templateOf(next)];
    const layers = next?.layers ?? [];
    if (template === oldTemplate && layers.every((layer, index) => layer === old?.layers[index])) return;
    for (const [innerId, { record }] of oldTemplate?.nodes ?? []) {
      const kept = template?.nodes.get(innerId)?.record;
      if (record.instance && !kept?.instance) this.expand(`${id}/${innerId}`, undefined, edit);
      if (record.parent?.includes("/")) removeFrom(this.guests, outerId(id), `${id}/${innerId}`);
      if (!kept) edit.remove.push(`${id}/${innerId}`);
    }
    for (const [innerId, source] of template?.nodes ?? []) {
      const unchanged =
        source === oldTemplate?.nodes.get(innerId) &&
        layers.every((layer, index) => own(layer, innerId) === own(old?.layers[index], innerId));
      if (source.record.parent?.includes("/")) addTo(this.guests, outerId(id), `${id}/${innerId}`);
      if (!unchanged || source.record.instance) this.place(id, source, layers, edit);
    }
    if (template !== oldTemplate) this.reseatGuests(outerId(id), edit);
  }

  private place(
    ownerId: string,
    source: TemplateNode,
    layers: readonly Overrides[],
    edit: TreeEditDraft,
  ): void {
    const placed = placedRecord(ownerId, source);
    edit.put.push(overridden(placed, source.record.id, layers));
    if (!placed.instance) return;
    const inherited = layers.map((layer) => overridesWithin(layer, source.record.id));
    this.expand(placed.id, { reference: placed.instance, layers: [placed.overrides, ...inherited] }, edit);
  }

  private reseatGuests(outermostId: string, edit: TreeEditDraft): void {
    for (const guestId of this.guests.get(outermostId) ?? []) {
      const guest = this.recordOf(guestId);
      if (guest) edit.put.push(guest);
      edit.mayRepeat = true;
    }
  }

  /** Files that were edited by hand, or merged, can contain each other. The first repeat is not expanded. */
  private load(id: string, reference: AssetReference): TemplateState {
    const state = (id.includes("/") ? this.templates : this.budget).stateOf(reference);
    const path = state.status === "ready" ? state.content.scene?.path : undefined;
    if (path === undefined) return state;
    const chain = [path];
    for (let above = placerId(id); above !== ""; above = placerId(above)) {
      chain.unshift(templateOf(this.expansions.get(above))?.scene?.path ?? "");
      if (chain[0] === path)
        return { status: "failed", message: `A scene contains itself: ${chain.join(" → ")}.` };
    }
    if (chain.length <= DEEPEST_INSTANCE) return state;
    return {
      status: "failed",
      message: `${path} is not placed: instances nest at most ${DEEPEST_INSTANCE} deep.`,
    };
  }
}
