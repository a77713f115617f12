import { Matrix4 } from "three";
import { isList, isNodeReference } from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";
import { composeLocal, type SceneNode } from "../../scene/index.ts";
import { type Operation, operationOf, type SolidComponent, solidComponentOf } from "../meshes/schema.ts";

/** One solid of a boolean, with the solids that act on it first. */
export interface Term extends SolidComponent {
  readonly node: SceneNode;
  readonly operation: Operation;
  /** Into the space of the node that shows the result. */
  readonly matrix: Matrix4;
  readonly operands: readonly Term[];
}

/** A node's solid, if it acts on another. It is asked of every edited node, so the usual answer comes first. */
export function operandOf(registry: Registry, { record }: SceneNode): SolidComponent | undefined {
  for (const name in record.components) {
    if (record.components[name]?.operation === undefined) continue;
    const solid = solidComponentOf(registry, record);
    return solid && operationOf(solid.stored) !== "none" ? solid : undefined;
  }
  return undefined;
}

/** The ids of the nodes other than its holder that a cutter is cut out of. */
export function alsoCutBy({ stored }: SolidComponent): string[] {
  if (operationOf(stored) !== "subtract" || !isList(stored.alsoCuts)) return [];
  return stored.alsoCuts.filter(isNodeReference).map((reference) => reference.node);
}

/** The nodes above an operand, nearest first, as far as the first solid. So it acts through groups and prefabs. */
export function pathToSolid(registry: Registry, operand: SceneNode): SceneNode[] {
  const path: SceneNode[] = [];
  for (let node = operand.parent; node; node = node.parent) {
    path.push(node);
    if (solidComponentOf(registry, node.record)) break;
  }
  return path;
}

/** The solid that an operand belongs to and acts on. */
export function holderOf(registry: Registry, operand: SceneNode): SceneNode | undefined {
  const last = pathToSolid(registry, operand).at(-1);
  return last?.parent && last;
}

/** Operands of operands of operands… beyond this are left out. */
const DEEPEST = 32;

/** `operandsOf` lists what acts on a node, in the order in which it does. */
export function termOf(
  registry: Registry,
  host: SceneNode,
  operandsOf: (node: SceneNode) => readonly SceneNode[],
): Term | undefined {
  const build = (node: SceneNode, matrix: Matrix4, depth: number, isMatter: boolean): Term | undefined => {
    const solid = solidComponentOf(registry, node.record);
    if (!solid || depth > DEEPEST) return undefined;
    const operation = operationOf(solid.stored);
    // Only the host and what is joined to it are cut from outside, so no chain of references can lead round in a circle.
    const isCutFromOutside = depth === 0 || (isMatter && operation === "union");
    const operands = operandsOf(node).flatMap((operand) => {
      const path = [operand, ...pathToSolid(registry, operand)];
      const isOwn = path.pop() === node;
      if (path.some(({ record }) => record.hidden) || !(isOwn || isCutFromOutside)) return [];
      const placed = isOwn
        ? path.reduceRight((above, { record }) => above.multiply(composeLocal(record)), matrix.clone())
        : operand.worldMatrix().premultiply(host.worldMatrix().invert());
      const hasVolume = Math.abs(placed.determinant()) > 1e-18;
      return (hasVolume && build(operand, placed, depth + 1, isCutFromOutside)) || [];
    });
    return { ...solid, node, operation, matrix, operands };
  };
  return build(host, new Matrix4(), 0, true);
}

/** True if both give the same result. */
export function sameTerms(a: Term, b: Term): boolean {
  return (
    a.stored === b.stored &&
    a.source === b.source &&
    a.matrix.elements.every(
      (value, index) => Math.abs(value - (b.matrix.elements[index] as number)) < 1e-9,
    ) &&
    a.operands.length === b.operands.length &&
    a.operands.every((operand, index) => sameTerms(operand, b.operands[index] as Term))
  );
}
