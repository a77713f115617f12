import { assetKey, type JsonObject } from "../../document/index.ts";
import { type Dispose, UserError } from "../../plugin/index.ts";
import {
  type Combination,
  type CombinedParts,
  codeReference,
  inTreeOrder,
  NO_PARTS,
  type Scene,
  type SceneNode,
  type TreeChange,
} from "../../scene/index.ts";
import { operationOf, solidParts } from "../meshes/schema.ts";
import { ENGINE, type Engine } from "./engine.ts";
import { evaluate } from "./evaluate.ts";
import { alsoCutBy, holderOf, operandOf, pathToSolid, sameTerms, type Term, termOf } from "./terms.ts";

interface Outcome {
  readonly term: Term;
  /** Undefined if it failed. */
  readonly combined: CombinedParts | undefined;
  readonly failure?: string;
}

const ENGINE_REFERENCE = codeReference(ENGINE);

/** The instances of a prefab share their stored values, and so one result. */
const sharedOutcomes = new WeakMap<JsonObject, WeakRef<Outcome>>();

function outcomeOf(engine: Engine, term: Term): Outcome {
  const shared = sharedOutcomes.get(term.stored)?.deref();
  if (shared && sameTerms(shared.term, term)) return shared;
  try {
    const parts = solidParts(evaluate(engine, term).solid);
    const outcome = { term, combined: { component: term.source.component, parts } };
    sharedOutcomes.set(term.stored, new WeakRef(outcome));
    return outcome;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { term, combined: undefined, failure: error.message };
  }
}

/** Which nodes of a scene act on which, and their results. An edit reruns only the booleans that it is part of. */
export class LiveBooleans implements Combination {
  readonly dispose: Dispose;
  private readonly hostIds = new Map<SceneNode, readonly string[]>();
  private readonly operands = new Map<string, Set<SceneNode>>();
  private readonly outcomes = new Map<SceneNode, Outcome>();
  private readonly waitingForEngine = new Set<SceneNode>();

  constructor(
    private readonly scene: Scene,
    refresh: () => void,
  ) {
    this.dispose = scene.assets.onChange((key) => {
      if (key === assetKey(ENGINE_REFERENCE) && this.waitingForEngine.size > 0) refresh();
    });
  }

  /** Its own in the Hierarchy's order, and then the cutters of other nodes. */
  operandsOf(host: SceneNode): SceneNode[] {
    const rank = (node: SceneNode): number => (holderOf(this.scene.registry, node) === host ? 0 : 1);
    return inTreeOrder([...(this.operands.get(host.id) ?? [])]).sort((a, b) => rank(a) - rank(b));
  }

  /** What it acts on, and the groups that it acts through. */
  hostsOf(operand: SceneNode): SceneNode[] {
    return (this.hostIds.get(operand) ?? []).flatMap((id) => this.scene.node(id) ?? []);
  }

  /** Undefined unless the node shows the result of a boolean. */
  termOf(node: SceneNode): Term | undefined {
    if (!this.operands.has(node.id) || this.isAbsorbed(node)) return undefined;
    const term = termOf(this.scene.registry, node, (host) => this.operandsOf(host));
    return term?.operands.length ? term : undefined;
  }

  failureOf(host: SceneNode): string | undefined {
    return this.outcomes.get(host)?.failure;
  }

  /** A union with nothing to join is still a solid, but a cutter with nothing to cut is nothing. */
  isAbsorbed(node: SceneNode): boolean {
    const operand = this.hostIds.has(node) && operandOf(this.scene.registry, node);
    if (!operand) return false;
    return operationOf(operand.stored) !== "union" || holderOf(this.scene.registry, node) !== undefined;
  }

  follow({ removed, edited, placed }: TreeChange): Iterable<SceneNode> {
    const stale = new Set(this.waitingForEngine);
    this.waitingForEngine.clear();
    for (const node of removed) {
      this.unlink(node, stale);
      this.outcomes.delete(node);
    }
    for (const node of edited) this.relink(node, stale);
    if (this.hostIds.size > 0)
      for (const node of placed) if (this.hostIds.has(node) || this.operands.has(node.id)) stale.add(node);
    // A set visits what is added while it is being visited, so this climbs to the nodes that show the results.
    for (const node of stale) for (const host of this.hostsOf(node)) stale.add(host);
    return [...stale].filter((node) => this.scene.node(node.id) === node);
  }

  partsOf(node: SceneNode): CombinedParts | undefined {
    const term = this.termOf(node);
    if (term) return this.resultOf(node, term);
    this.outcomes.delete(node);
    const component = this.isAbsorbed(node) && operandOf(this.scene.registry, node)?.source.component;
    return component ? { component, parts: NO_PARTS, absorbed: true } : undefined;
  }

  private resultOf(node: SceneNode, term: Term): CombinedParts | undefined {
    const last = this.outcomes.get(node);
    if (last && sameTerms(last.term, term)) return last.combined;
    const engine = this.scene.assets.stateOf(ENGINE, ENGINE_REFERENCE);
    if (engine.status === "loading") this.waitingForEngine.add(node);
    if (engine.status !== "ready") return undefined;
    const outcome = outcomeOf(engine.content, term);
    this.outcomes.set(node, outcome);
    return outcome.combined;
  }

  private unlink(node: SceneNode, stale: Set<SceneNode>): void {
    const ids = this.hostIds.size > 0 && this.hostIds.get(node);
    if (!ids) return;
    for (const touched of [node, ...this.hostsOf(node)]) stale.add(touched);
    for (const id of ids) {
      const operands = this.operands.get(id);
      if (operands?.delete(node) && operands.size === 0) this.operands.delete(id);
    }
    this.hostIds.delete(node);
  }

  private relink(node: SceneNode, stale: Set<SceneNode>): void {
    this.link(node, stale);
    // It may have moved in the tree, or gained or lost a solid, and then those that act through it lead elsewhere.
    const ownOperands = this.operands.size > 0 && this.operands.get(node.id);
    if (!ownOperands) return;
    stale.add(node);
    for (const operand of [...ownOperands]) this.link(operand, stale);
  }

  private link(node: SceneNode, stale: Set<SceneNode>): void {
    this.unlink(node, stale);
    const operand = operandOf(this.scene.registry, node);
    if (!operand) return;
    const above = pathToSolid(this.scene.registry, node).map(({ id }) => id);
    const ids = [...new Set([...above, ...alsoCutBy(operand)])].filter((id) => id !== node.id);
    this.hostIds.set(node, ids);
    for (const id of ids) this.operands.set(id, (this.operands.get(id) ?? new Set()).add(node));
    stale.add(node);
  }
}
