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
import type { Engine } from "./engine.ts";
import { evaluate } from "./evaluate.ts";
import { joinTriangles } from "./join-triangles.ts";
import { booleansOf } from "./schema.ts";
import { alsoCutBy, type Term } from "./terms.ts";

/** Takes a baked operand away. One that holds other things stays as an empty node, so that they are not lost. */
function retire(transaction: Transaction, scene: Scene, term: Term): void {
  for (const operand of term.operands) retire(transaction, scene, operand);
  const { node, source } = term;
  const holdsMore = node.children.length > 0 || Object.keys(node.record.components ?? {}).length > 1;
  if (node.isInner || holdsMore) setComponent(transaction, scene, node, source.component, undefined);
  else deleteNodes(transaction, scene, [node]);
}

/** A cutter that other shapes need goes on cutting them. */
function release(transaction: Transaction, scene: Scene, host: SceneNode, term: Term): void {
  const { node, source } = term;
  const others = alsoCutBy(term).flatMap((id) => (id === host.id ? [] : (scene.node(id) ?? [])));
  const heir = node.parent === host ? others.shift() : node.parent;
  if (!heir) {
    retire(transaction, scene, term);
    return;
  }
  const references = others.map(({ id }) => ({ node: id }));
  setNodeValue(transaction, scene, node, ["components", source.component, "alsoCuts"], references);
  transaction.flush();
  if (heir !== node.parent) reparentNodes(transaction, scene, [node], { parent: heir });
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
  for (const operand of term.operands) release(transaction, scene, host, operand);
  writeSolid(transaction, scene, host, { ...solid, mesh: joinTriangles(solid.mesh, origins) });
  transaction.flush();
}
