import { type Editor, targetsOf } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { solidOf } from "../meshes/schema.ts";
import { elementEditing, type MeshTarget, whyNoTarget } from "./element-editing.ts";
import { validElements } from "./element-selection.ts";
import type { Elements } from "./elements.ts";

/** What a command acts on: the node and the elements that it is given, or else the selected ones. It ends any preview. */
export function targetFor(
  editor: Editor,
  given: { id?: string | undefined; elements?: Elements | undefined } = {},
): MeshTarget {
  const node = targetsOf(editor.tab, given.id === undefined ? undefined : [given.id]).at(-1);
  const { target } = editor.service(elementEditing);
  if (!given.elements || !node) {
    if (target && target.node === node) return target;
    throw new UserError(`${whyNoTarget(editor) ?? "Select elements of that node first"}.`);
  }
  const solid = solidOf(editor.registry, node.record);
  if (!solid) throw new UserError(`"${node.label}" is neither a shape nor a mesh that can be read.`);
  const elements = { kind: given.elements.kind, items: [...new Set(given.elements.items)] };
  if (validElements(solid.mesh, elements).items.length < elements.items.length) {
    const counts = `${solid.mesh.vertices.length} vertices and ${solid.mesh.faces.length} faces, counted from 0`;
    throw new UserError(`"${node.label}" has no such ${elements.kind}. It has ${counts}.`);
  }
  return { node, solid, elements };
}
