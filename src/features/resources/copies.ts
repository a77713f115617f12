import {
  type InlineReference,
  isInlineReference,
  mapReferences,
  type ResourceRecord,
  type ResourceReference,
  randomId,
  resourceKey,
  resourceTable,
  type Transaction,
} from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { SceneResources } from "../../scene/index.ts";

function requireResource(resources: SceneResources, reference: ResourceReference): ResourceRecord {
  const state = resources.stateOf(reference);
  if (state.status === "ready") return state.content;
  throw new UserError(
    state.status === "failed" ? state.message : "The resource is still loading. Try again in a moment.",
  );
}

/** Copies resources with the inline resources that they hold, at any depth. Files that they refer to stay shared. */
export class DeepCopy {
  /** All but the first one. */
  readonly inner: ResourceRecord[] = [];
  readonly main: ResourceRecord;
  private readonly copies = new Map<string, ResourceReference>();

  /** `self` is how the copy is referred to, for the resources that lead back to it. */
  constructor(
    private readonly resources: SceneResources,
    original: ResourceReference,
    id: string,
    self: ResourceReference,
  ) {
    this.copies.set(resourceKey(original), self);
    this.main = this.copy(original, id);
  }

  private copy(reference: ResourceReference, id: string): ResourceRecord {
    const record = requireResource(this.resources, reference);
    return { ...mapReferences(record, (held) => (isInlineReference(held) ? this.copyOf(held) : held)), id };
  }

  private copyOf(reference: InlineReference): ResourceReference {
    const known = this.copies.get(reference.res);
    if (known) return known;
    if (this.resources.stateOf(reference).status === "failed") return reference;
    const copy = { res: randomId() };
    this.copies.set(reference.res, copy);
    this.inner.push(this.copy(reference, copy.res));
    return copy;
  }
}

/** Adds an inline copy of a resource that lives anywhere, and gives a reference to it. */
export function addCopy(
  transaction: Transaction,
  resources: SceneResources,
  original: ResourceReference,
  deep: boolean,
): InlineReference {
  const id = randomId();
  const { main, inner } = deep
    ? new DeepCopy(resources, original, id, { res: id })
    : { main: { ...requireResource(resources, original), id }, inner: [] };
  for (const record of [main, ...inner]) transaction.put(resourceTable, record);
  return { res: id };
}
