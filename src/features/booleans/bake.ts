import type { Transaction } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import {
  deleteNodes,
  reparentNodes,
  type Scene,
  type SceneNode,
  setComponent,
  setNodeValue,
} from "../../scene/index.ts";
import { writeSolid } from "../meshes/commands.ts";
import { solidComponentOf } from "../meshes/schema.ts";
import type { Engine } from "./engine.ts";
import { evaluate } from "./evaluate.ts";
import { joinTriangles } from "./join-triangles.ts";
import { booleansOf } from "./schema.ts";
import { alsoCutBy, holderOf, type Term } from "./terms.ts";

/** The operands that belong to a term and are not only borrowed from another shape, the innermost first. */
function ownOperands(scene: Scene, term: Term): Term[] {
  return term.operands
    .filter(({ node }) => holderOf(scene.registry, node) === term.node)
    .flatMap((operand) => [...ownOperands(scene, operand), operand]);
}

/** Takes a baked operand away. One that holds other things stays as an empty node, so that they are not lost. */
function retire(transaction: Transaction, scene: Scene, { node, source }: Term): void {
  const holdsMore = node.children.length > 0 || Object.keys(node.record.components ?? {}).length > 1;
  if (node.isInner || holdsMore) setComponent(transaction, scene, node, source.component, undefined);
  else deleteNodes(transaction, scene, [node]);
}

/** Takes away the operands of a result that is being baked. A cutter that other shapes need goes on cutting them. */
function release(transaction: Transaction, scene: Scene, result: Term): void {
  const own = ownOperands(scene, result);
  const baked = new Set([result, ...own].map(({ node }) => node));
  const othersCutBy = (term: Term): SceneNode[] =>
    alsoCutBy(term)
      .flatMap((id) => scene.node(id) ?? [])
      .filter((node) => !baked.has(node) && solidComponentOf(scene.registry, node.record));
  const leaveCutting = ({ node, source }: Term, others: readonly SceneNode[]): void => {
    const references = others.map(({ id }) => ({ node: id }));
    setNodeValue(transaction, scene, node, ["components", source.component, "alsoCuts"], references);
    transaction.flush();
  };
  const borrowed = [result, ...own]
    .flatMap(({ operands }) => operands)
    .filter(({ node }) => !baked.has(node));
  for (const term of borrowed) leaveCutting(term, othersCutBy(term));
  const needed = own.filter((term) => othersCutBy(term).length > 0);
  const kept = new Set(needed.flatMap((term) => [term, ...ownOperands(scene, term)]));
  // One inside an instance can't be moved. It stays, as cutting the same hole again changes nothing.
  for (const term of needed.filter(({ node }) => !node.isInner)) {
    const [heir, ...others] = othersCutBy(term);
    leaveCutting(term, others);
    reparentNodes(transaction, scene, [term.node], { parent: heir as SceneNode });
  }
  for (const term of own) if (!kept.has(term)) retire(transaction, scene, term);
}

/** Makes a boolean's result the node's own mesh. */
export function bake(transaction: Transaction, scene: Scene, engine: Engine, host: SceneNode): void {
  const booleans = booleansOf(scene);
  const term = booleans.termOf(host);
  if (!term) throw new UserError(`Can't bake "${host.label}": nothing is cut from it or joined to it.`);
  const failure = booleans.failureOf(host);
  if (failure) throw new UserError(`Can't bake "${host.label}": ${failure}.`);
  const { solid, origins } = evaluate(engine, term);
  if (solid.mesh.faces.length === 0)
    throw new UserError(`Can't bake "${host.label}": nothing is left of it.`);
  release(transaction, scene, term);
  writeSolid(transaction, scene, host, { ...solid, mesh: joinTriangles(solid.mesh, origins) });
  transaction.flush();
}
