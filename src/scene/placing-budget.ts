/*
 * Ten files that each place the next ten times ask for ten billion nodes. So what instances would place is counted
 * from their templates, before anything is expanded. Templates arrive one depth at a time, and a count is too low
 * while any is on its way: a scene that is already large waits for the rest, and does not grow towards the limit.
 */
import {
  type AssetReference,
  assetKey,
  type Change,
  countText,
  DEEPEST_INSTANCE,
  MOST_PLACED_NODES,
  type NodeRecord,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import type { Template, TemplateSource, TemplateState } from "./templates.ts";

/** Up to this many placed nodes, each file is shown as it arrives. */
const MOST_PLACED_EARLY = 10_000;
/** Files that contain each other are counted by every way through them, and more ways than this count as too much. */
const MOST_WAYS = 10_000;
const LIMIT_TEXT = `A scene's instances can place at most ${countText(MOST_PLACED_NODES)} nodes`;

interface Size {
  readonly nodes: number;
  readonly isLoading: boolean;
  /** Set if a repeat or the depth cut the count short, which then holds only for the way that led to it. */
  readonly isCutShort: boolean;
}

/** How many instances each reference has, by its `assetKey`. */
type Uses = Map<string, { readonly reference: AssetReference; count: number }>;

const NOTHING: Size = { nodes: 0, isLoading: false, isCutShort: false };
const usesByTemplate = new WeakMap<Template, Uses>();

function countUse(uses: Uses, reference: AssetReference, by: number): void {
  const key = assetKey(reference);
  const use = uses.get(key) ?? { reference, count: 0 };
  use.count += by;
  if (use.count > 0) uses.set(key, use);
  else uses.delete(key);
}

function usesIn(template: Template): Uses {
  const known = usesByTemplate.get(template);
  if (known) return known;
  const uses: Uses = new Map();
  for (const { record } of template.nodes.values()) if (record.instance) countUse(uses, record.instance, 1);
  usesByTemplate.set(template, uses);
  return uses;
}

/** Keeps one scene's instances within the limit. Those that would pass it fail, as if their file were broken. */
export class PlacingBudget {
  private readonly uses: Uses = new Map();
  private readonly sizes = new Map<string, Size>();
  /** The sizes of the references that a document has, which hold even if they were cut short. */
  private readonly outerSizes = new Map<string, Size>();
  private readonly nestedKeys = new Set<string>();
  private readonly waiting = new Set<string>();
  private ways = 0;
  private refusals = new Map<string, TemplateState>();

  constructor(
    private readonly templates: TemplateSource,
    records: Iterable<NodeRecord>,
    private readonly report: (refusal: UserError) => void,
  ) {
    for (const { instance } of records) if (instance) countUse(this.uses, instance, 1);
    this.review();
  }

  /** The state of an instance that is inside no other. */
  stateOf(reference: AssetReference): TemplateState {
    const key = assetKey(reference);
    // A running world places what the document does not have.
    if (!this.uses.has(key) && this.outerSizeOf(key, reference).nodes > MOST_PLACED_NODES)
      return refusalOf(reference);
    return this.refusals.get(key) ?? this.templates.stateOf(reference);
  }

  refuseGrowth(changes: readonly Change<NodeRecord>[]): void {
    const sizeOf = (reference: AssetReference | null | undefined): number =>
      reference ? this.outerSizeOf(assetKey(reference), reference).nodes : 0;
    let growth = 0;
    for (const { before, after } of changes)
      if (before?.instance !== after?.instance) growth += sizeOf(after?.instance) - sizeOf(before?.instance);
    if (growth > 0 && this.total(this.refusals).nodes + growth > MOST_PLACED_NODES)
      throw new UserError(`${LIMIT_TEXT}, and with this they would place more.`);
  }

  /** Gives the keys of the references whose instances are to be expanded again. */
  followEdit(changes: readonly Change<NodeRecord>[]): string[] {
    let isChanged = false;
    for (const { before, after } of changes) {
      if (before?.instance === after?.instance) continue;
      if (after?.instance) countUse(this.uses, after.instance, 1);
      if (before?.instance) countUse(this.uses, before.instance, -1);
      isChanged = true;
    }
    return isChanged ? this.review() : [];
  }

  /** Like `followEdit`, for a template that has arrived or changed. */
  followTemplate(key: string): string[] {
    for (const sizes of [this.sizes, this.outerSizes]) {
      if (this.nestedKeys.has(key)) sizes.clear();
      else sizes.delete(key);
    }
    this.waiting.add(key);
    return this.review();
  }

  private review(): string[] {
    const { nodes, isLoading } = this.total();
    const earlier = this.refusals;
    this.refusals = nodes > MOST_PLACED_NODES ? this.chooseRefusals(nodes) : new Map();
    for (const key of earlier.keys()) if (!this.refusals.has(key)) this.waiting.add(key);
    const refused = [...this.refusals.keys()].filter((key) => !earlier.has(key));
    if (isLoading && nodes > MOST_PLACED_EARLY) return refused;
    const due = [...refused, ...this.waiting];
    this.waiting.clear();
    return due;
  }

  /** The files that place most go first, until the rest fit. */
  private chooseRefusals(total: number): Map<string, TemplateState> {
    const shares = Array.from(this.uses, ([key, { reference, count }]) => ({
      key,
      reference,
      nodes: count * this.outerSizeOf(key, reference).nodes,
    }));
    const refusals = new Map<string, TemplateState>();
    let left = total;
    for (const { key, reference, nodes } of shares.sort((a, b) => b.nodes - a.nodes)) {
      if (left <= MOST_PLACED_NODES) break;
      refusals.set(key, this.refusals.get(key) ?? this.refuse(reference));
      left -= nodes;
    }
    return refusals;
  }

  private refuse(reference: AssetReference): TemplateState {
    const refusal = refusalOf(reference);
    this.report(new UserError(refusal.message));
    return refusal;
  }

  private total(except?: ReadonlyMap<string, unknown>): { nodes: number; isLoading: boolean } {
    const total = { nodes: 0, isLoading: false };
    for (const [key, { reference, count }] of this.uses) {
      if (except?.has(key)) continue;
      const { nodes, isLoading } = this.outerSizeOf(key, reference);
      total.nodes += count * nodes;
      // Until its own file has come, an instance has expanded nothing that could multiply.
      total.isLoading ||= isLoading && nodes > 0;
    }
    return total;
  }

  private outerSizeOf(key: string, reference: AssetReference): Size {
    this.ways = 0;
    const size = this.outerSizes.get(key) ?? this.sizeOf(key, reference, []);
    this.outerSizes.set(key, size);
    return size;
  }

  private sizeOf(key: string, reference: AssetReference, above: readonly Template[]): Size {
    const state = this.templates.stateOf(reference);
    if (state.status !== "ready") return { ...NOTHING, isLoading: state.status === "loading" };
    if (above.length >= DEEPEST_INSTANCE || above.includes(state.content))
      return { ...NOTHING, isCutShort: true };
    const size = this.sizes.get(key) ?? this.measure(state.content, [...above, state.content]);
    if (!size.isCutShort) this.sizes.set(key, size);
    return size.isCutShort && ++this.ways > MOST_WAYS ? { ...size, nodes: MOST_PLACED_NODES + 1 } : size;
  }

  /** It stops just past the limit. */
  private measure(template: Template, chain: readonly Template[]): Size {
    const size = { ...NOTHING, nodes: template.nodes.size };
    for (const [key, { reference, count }] of usesIn(template)) {
      this.nestedKeys.add(key);
      const inner = this.sizeOf(key, reference, chain);
      size.nodes += count * inner.nodes;
      size.isLoading ||= inner.isLoading;
      size.isCutShort ||= inner.isCutShort;
      if (size.nodes > MOST_PLACED_NODES) return { ...size, nodes: MOST_PLACED_NODES + 1, isLoading: false };
    }
    return size;
  }
}

function refusalOf({ path, asset }: AssetReference): { status: "failed"; message: string } {
  const name = path ?? `The asset "${asset}"`;
  return {
    status: "failed",
    message: `${name} is not placed. ${LIMIT_TEXT}, and with it they would place more.`,
  };
}
