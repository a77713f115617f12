// What each operation is to the editor: its command, its key, and the settings that a gesture changes.
import { z } from "zod";
import { randomId, type Transaction } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import {
  addNode,
  deleteNodes,
  orderKeysAt,
  placeAfter,
  poseOf,
  type SceneNode,
  SiblingNames,
} from "../../scene/index.ts";
import { writeSolid } from "../meshes/commands.ts";
import { coatingsOf, EditableMesh, type PolyMesh, solidComponentOf, storeSolid } from "../meshes/schema.ts";
import { type MeshTarget, putElements } from "./element-editing.ts";
import { allElements, convertElements, verticesOf } from "./element-selection.ts";
import type { Edited, Elements } from "./elements.ts";
import * as operations from "./operations.ts";
import { editAtWorldSize } from "./world-size.ts";

export const AXIS_NAMES = ["x", "y", "z"] as const;
export const MIRROR_PLANES = ["max", "min", "origin"] as const;

export const SETTINGS = z.strictObject({
  distance: z.number().optional(),
  slide: z.number().optional(),
  segments: z.number().optional(),
  cuts: z.number().optional(),
  axis: z.enum(AXIS_NAMES).optional(),
  plane: z.enum(MIRROR_PLANES).optional(),
  copy: z.boolean().optional(),
});

export type Settings = z.infer<typeof SETTINGS>;
type AllSettings = Required<Settings>;

export interface Operation {
  /** The command is `mesh.<name>`, and the icon has this name. */
  readonly name: string;
  readonly title: string;
  readonly tip: string;
  readonly chord?: string;
  /** The settings that it has, with their defaults. With none, it is done at once. */
  readonly defaults: Settings;
  /** How the pointer sets its distance or slide. Otherwise that can only be typed. */
  readonly pointer?: "normal" | "sideways" | "edge";
  whyNot(mesh: PolyMesh, elements: Elements): string | undefined;
  apply(editor: Editor, transaction: Transaction, target: MeshTarget, settings: AllSettings): void;
}

export function writeEdited(
  { tab }: Editor,
  transaction: Transaction,
  { node, solid }: MeshTarget,
  { mesh, made }: Edited,
): void {
  writeSolid(transaction, tab.scene, node, { ...solid, mesh });
  putElements(transaction, node, made);
}

function editing(
  edit: (mesh: PolyMesh, elements: Elements, settings: AllSettings) => Edited,
): Operation["apply"] {
  return (editor, transaction, target, settings) =>
    writeEdited(editor, transaction, target, edit(target.solid.mesh, target.elements, settings));
}

/** For an edit by a distance, which is in the world's metres however the node is scaled. */
function measuring(edit: Parameters<typeof editing>[0]): Operation["apply"] {
  return (editor, transaction, target, settings) => {
    const edited = editAtWorldSize(target, (mesh) => edit(mesh, target.elements, settings));
    writeEdited(editor, transaction, target, edited);
  };
}

/** With nothing selected, it is the whole mesh that is mirrored. */
function facesToMirror(mesh: PolyMesh, elements: Elements): Elements {
  return elements.items.length > 0 ? convertElements(mesh, elements, "face") : allElements(mesh, "face");
}

function mirror(mesh: PolyMesh, elements: Elements, { axis: name, plane, copy }: AllSettings): Edited {
  const faces = facesToMirror(mesh, elements);
  const axis = AXIS_NAMES.indexOf(name) as 0 | 1 | 2;
  const coordinates = verticesOf(mesh, faces).map((vertex) => mesh.vertices[vertex]?.[axis] ?? 0);
  const at = plane === "origin" ? 0 : coordinates.reduce((a, b) => Math[plane](a, b));
  return operations.mirror(mesh, faces, { axis, at, copy });
}

const remove: Operation["apply"] = (editor, transaction, target) => {
  const { node, solid, elements } = target;
  const edited = operations.deleteElements(solid.mesh, elements);
  // With no faces left it could never be clicked again.
  if (edited.mesh.faces.length > 0 || node.children.length > 0 || node.isInner)
    writeEdited(editor, transaction, target, edited);
  else deleteNodes(transaction, editor.tab.scene, [node]);
};

const detach: Operation["apply"] = (
  { tab: { scene, selection } },
  transaction,
  { node, solid, elements },
) => {
  const { rest, detached } = operations.detach(solid.mesh, elements);
  const { material, collide } = solidComponentOf(scene.registry, node.record)?.stored ?? {};
  const parent = node.parent as SceneNode;
  writeSolid(transaction, scene, node, { ...solid, mesh: rest });
  const added = addNode(transaction, scene, {
    id: randomId(),
    name: new SiblingNames(parent).claim(node.label),
    parent: node.record.parent,
    order: orderKeysAt(transaction, node.isInner ? { parent } : placeAfter(node), 1)[0],
    ...poseOf(node.record),
    components: {
      [EditableMesh.name]: { material, collide, ...storeSolid({ ...solid, mesh: detached }) },
      ...coatingsOf(scene.registry, node.record),
    },
  });
  selection.setWithin(transaction, [added]);
  putElements(transaction, added, allElements(detached, "face"));
};

const snapToGrid: Operation["apply"] = (editor, transaction, target) => {
  const options = { step: editor.snapping.step("length"), toWorld: target.node.worldMatrix() };
  writeEdited(
    editor,
    transaction,
    target,
    operations.snapToGrid(target.solid.mesh, target.elements, options),
  );
};

export const OPERATIONS: readonly Operation[] = [
  {
    name: "extrude",
    title: "Extrude",
    tip: "pull faces or open edges out",
    chord: "X",
    defaults: { distance: 0.5 },
    pointer: "normal",
    whyNot: operations.whyNotExtrude,
    apply: measuring(operations.extrude),
  },
  {
    name: "inset",
    title: "Inset",
    tip: "make a smaller face inside a border",
    chord: "N",
    defaults: { distance: 0.1 },
    pointer: "sideways",
    whyNot: operations.whyNotInset,
    apply: measuring(operations.inset),
  },
  {
    name: "bevel",
    title: "Bevel",
    tip: "cut edges or corners off, or round them",
    chord: "B",
    defaults: { distance: 0.1, segments: 1 },
    pointer: "sideways",
    whyNot: operations.whyNotBevel,
    apply: measuring(operations.bevel),
  },
  {
    name: "bridge",
    title: "Bridge",
    tip: "join two faces or two open edges",
    chord: "G",
    defaults: { segments: 1 },
    whyNot: operations.whyNotBridge,
    apply: editing(operations.bridge),
  },
  {
    name: "subdivide",
    title: "Subdivide",
    tip: "divide faces or edges evenly",
    chord: "U",
    defaults: { cuts: 1 },
    whyNot: operations.whyNotSubdivide,
    apply: editing(operations.subdivide),
  },
  {
    name: "loopCut",
    title: "Loop Cut",
    tip: "cut all the way round, across an edge",
    chord: "C",
    defaults: { slide: 0, cuts: 1 },
    pointer: "edge",
    whyNot: operations.whyNotLoopCut,
    apply: editing(operations.loopCut),
  },
  {
    name: "weld",
    title: "Weld",
    tip: "merge vertices",
    chord: "V",
    defaults: { distance: Number.POSITIVE_INFINITY },
    whyNot: operations.whyNotWeld,
    apply: measuring(operations.weld),
  },
  {
    name: "fill",
    title: "Fill",
    tip: "close a hole",
    chord: "J",
    defaults: {},
    whyNot: operations.whyNotFill,
    apply: editing(operations.fill),
  },
  {
    name: "flip",
    title: "Flip",
    tip: "turn faces to look the other way",
    chord: "Shift+F",
    defaults: {},
    whyNot: operations.whyNotFlip,
    apply: editing(operations.flip),
  },
  {
    name: "delete",
    title: "Delete",
    tip: "remove faces",
    defaults: {},
    whyNot: operations.whyNotDelete,
    apply: remove,
  },
  {
    name: "detach",
    title: "Detach",
    tip: "make faces a node of their own",
    chord: "Shift+D",
    defaults: {},
    whyNot: operations.whyNotDetach,
    apply: detach,
  },
  {
    name: "mirror",
    title: "Mirror",
    tip: "reflect the selected faces, or else the whole mesh",
    chord: "M",
    defaults: { axis: "x", plane: "max", copy: true },
    whyNot: (mesh, elements) => operations.whyNotMirror(mesh, facesToMirror(mesh, elements)),
    apply: editing(mirror),
  },
  {
    name: "snapToGrid",
    title: "Snap to Grid",
    tip: "move vertices onto the grid",
    chord: "Shift+G",
    defaults: {},
    whyNot: operations.whyNotSnapToGrid,
    apply: snapToGrid,
  },
];

/** Does an operation within a transaction, which is a preview until it is committed. */
export function applyOperation(
  editor: Editor,
  transaction: Transaction,
  operation: Operation,
  target: MeshTarget,
  settings: Settings = {},
): void {
  operation.apply(editor, transaction, target, { ...operation.defaults, ...settings } as AllSettings);
  transaction.flush();
}
