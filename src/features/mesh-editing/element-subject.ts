import type { Vector3 } from "three";
import type { Transaction } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { tidyVector } from "../../scene/index.ts";
import type { GizmoSubject, WorldChange } from "../gizmo/commands.ts";
import { centreOf, type PolyMesh, vertexAt } from "../meshes/schema.ts";
import { describeElements, elementEditing, type MeshTarget } from "./element-editing.ts";
import { normalAxesOf, originOf } from "./element-frame.ts";
import { verticesOf } from "./element-selection.ts";
import type { Elements } from "./elements.ts";
import { writeEdited } from "./operation-table.ts";
import { extrude, whyNotExtrude } from "./operations.ts";

/** The vertices of each group of elements that touch. */
function islandsOf(mesh: PolyMesh, { kind, items }: Elements): number[][] {
  const islandOf = new Map<number, number[]>();
  for (const item of items) {
    const touched = verticesOf(mesh, { kind, items: [item] }).map(
      (vertex) => islandOf.get(vertex) ?? [vertex],
    );
    const [largest = [], ...others] = [...new Set(touched)].sort((a, b) => b.length - a.length);
    for (const vertex of others.flat()) largest.push(vertex);
    for (const vertex of [largest[0] as number, ...others.flat()]) islandOf.set(vertex, largest);
  }
  return [...new Set(islandOf.values())];
}

function grab(
  editor: Editor,
  target: MeshTarget,
  extrudes: boolean,
  individual: boolean,
): (transaction: Transaction, change: WorldChange) => void {
  const { solid, elements, node } = target;
  const { mesh, made } = extrudes
    ? extrude(solid.mesh, elements, { distance: 0 })
    : { mesh: solid.mesh, made: elements };
  const world = node.worldMatrix();
  const islands = individual ? islandsOf(mesh, made) : [verticesOf(mesh, made)];
  const centreOfIsland = (island: readonly number[]): Vector3 | undefined =>
    individual ? centreOf(mesh, island).applyMatrix4(world) : undefined;
  return (transaction, change) => {
    const vertices = [...mesh.vertices];
    for (const island of world.determinant() === 0 ? [] : islands) {
      const local = world
        .clone()
        .invert()
        .multiply(change(centreOfIsland(island)))
        .multiply(world);
      for (const vertex of island) {
        const { x, y, z } = vertexAt(mesh, vertex).applyMatrix4(local);
        vertices[vertex] = tidyVector(x, y, z, vertexAt(mesh, vertex).toArray());
      }
    }
    writeEdited(editor, transaction, target, { mesh: { vertices, faces: mesh.faces }, made });
  };
}

/** Puts the gizmo on the selected elements. */
export function elementSubject(editor: Editor): GizmoSubject | undefined {
  const { target, previewed } = editor.service(elementEditing);
  if (!target || previewed || target.elements.items.length === 0) return undefined;
  const canExtrude = (): boolean => whyNotExtrude(target.solid.mesh, target.elements) === undefined;
  return {
    node: target.node,
    name: describeElements(target.elements),
    get shiftVerb() {
      return canExtrude() ? "Extrude" : undefined;
    },
    origin: (pivot) => originOf(target, pivot),
    normalAxes: () => normalAxesOf(target),
    grab: (shift, individual) => grab(editor, target, shift && canExtrude(), individual),
  };
}
