import type { Node } from "@gltf-transform/core";
import { isId } from "../../document/index.ts";
import { hashOf } from "./inner-ids.ts";

/** What a node is known by when its model is exported again. */
export interface Traits {
  readonly name: string;
  /** A hash of its mesh's size, or else of its children's names. NO_SHAPE if it has neither. */
  readonly shape: string;
  /** A hash of its local transform. */
  readonly pose: string;
}

export interface NodeMark extends Traits {
  readonly id: string;
  /** TOP for a top node. */
  readonly parent: string;
}

export const TOP = ".";
export const NO_SHAPE = ".";

/** Exporters differ in the last digits. */
function rounded(values: readonly number[]): string {
  return values.map((value) => Math.round(value * 1e4)).join();
}

export function traitsOf(node: Node): Traits {
  const sizes = (node.getMesh()?.listPrimitives() ?? []).map((primitive) => {
    const positions = primitive.getAttribute("POSITION");
    // The ends and the middle tell meshes apart well enough, at no cost for a large one.
    const count = positions?.getCount() ?? 0;
    const samples = [0, count >> 1, count - 1].flatMap((index) => positions?.getElement(index, []) ?? []);
    return `${count} ${rounded(samples)}`;
  });
  const parts =
    sizes.length > 0
      ? sizes
      : node
          .listChildren()
          .map((child) => String(child.getName()))
          .sort();
  return {
    name: String(node.getName()),
    shape: parts.length > 0 ? hashOf(parts.join("\n")) : NO_SHAPE,
    pose: hashOf(rounded([...node.getTranslation(), ...node.getRotation(), ...node.getScale()])),
  };
}

/** One line of a sidecar's "nodes". */
export function markText({ id, parent, shape, pose, name }: NodeMark): string {
  return `${id} ${parent} ${shape} ${pose} ${name}`;
}

/** Lines that a bad merge has damaged or repeated are passed over. */
export function parseMarks(lines: unknown): NodeMark[] {
  const marks = new Map<string, NodeMark>();
  for (const line of Array.isArray(lines) ? lines : []) {
    const [id = "", parent = "", shape = "", pose, ...name] = String(line).split(" ");
    if (isId(id) && pose && !marks.has(id)) marks.set(id, { id, parent, shape, pose, name: name.join(" ") });
  }
  return [...marks.values()];
}
