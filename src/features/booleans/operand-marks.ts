// A cutter has no geometry of its own to click. So while it or what it cuts is selected, it shows as a wire shape
// with a mark to take it by.
import { Box3, Vector3 } from "three";
import {
  distanceBetween,
  type Editor,
  type Glyph,
  ICON_PIXELS,
  lineOnScreen,
  OVERLAY_COLORS,
  type Overlay,
  type Point,
  type PointerHandler,
  type ScreenPoint,
} from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import {
  edgeOfKey,
  faceNormal,
  type Operation,
  operationOf,
  type PolyMesh,
  topologyOf,
  vertexAt,
} from "../meshes/schema.ts";
import { booleansOf } from "./schema.ts";
import { operandOf } from "./terms.ts";

/** Of the selected nodes, and of the marks. Beyond this they would only bury the view. */
const MOST = 100;

const BAR = ["........", "........", "........", "########", "########", "........", "........", "........"];
const CROSS = [
  "...##...",
  "...##...",
  "...##...",
  "########",
  "########",
  "...##...",
  "...##...",
  "...##...",
];
const OVERLAP = [
  "#####...",
  "#...#...",
  "#...#...",
  "#..+++##",
  "###+++.#",
  "...#...#",
  "...#...#",
  "...#####",
];

const GLYPHS: Record<Operation, Glyph> = {
  none: { color: OVERLAY_COLORS.green, rows: CROSS },
  union: { color: OVERLAY_COLORS.green, rows: CROSS },
  subtract: { color: OVERLAY_COLORS.x, rows: BAR },
  intersect: { color: OVERLAY_COLORS.z, rows: OVERLAP },
};

interface Mark {
  readonly node: SceneNode;
  readonly mesh: PolyMesh;
  readonly glyph: Glyph;
  readonly at: ScreenPoint;
}

function shownOperands({ tab: { scene, selection } }: Editor): SceneNode[] {
  const booleans = booleansOf(scene);
  const selected = selection.nodes.slice(-MOST);
  const hosts = selected.flatMap((node) => [node, ...booleans.hostsOf(node).filter((host) => host.parent)]);
  const operands = new Set([...selected, ...hosts.flatMap((host) => booleans.operandsOf(host))]);
  return [...operands].filter((node) => !node.record.hidden && booleans.isAbsorbed(node)).slice(0, MOST);
}

function marksOf(editor: Editor): Mark[] {
  return shownOperands(editor).flatMap((node) => {
    const operand = operandOf(editor.registry, node);
    const mesh = operand?.source.solid(operand.stored)?.mesh;
    if (!operand || !mesh) return [];
    const bounds = new Box3().setFromPoints(
      mesh.vertices.map((vertex) => new Vector3(...vertex).applyMatrix4(node.worldMatrix())),
    );
    // At its top, since the middle of a doorway is often just where its wall has a handle.
    const at = editor.tab.camera.toScreen(bounds.getCenter(new Vector3()).setY(bounds.max.y));
    return { node, mesh, at, glyph: GLYPHS[operationOf(operand.stored)] };
  });
}

/** A selected one has the gizmo and its handles, which its mark would only cover. */
function clickableMarks(editor: Editor, marks: readonly Mark[]): Mark[] {
  const { selection } = editor.tab;
  if (editor.mode.hidesNodeTools) return [];
  return marks.filter(
    ({ node, at }) => at.inFront && !selection.has(node) && editor.picker.choosable(node) === node,
  );
}

/** Its sharp edges, and on a curved shape enough of the others to show the curve. */
function wireOf({ node, mesh }: Mark): Vector3[][] {
  const world = node.worldMatrix();
  const normals = mesh.faces.map((face) => faceNormal(mesh, face));
  const edges = [...topologyOf(mesh).facesOfEdge];
  const sharp = edges.filter(
    ([, [a = 0, b = a]]) => a === b || (normals[a] as Vector3).dot(normals[b] as Vector3) < 0.9,
  );
  return (sharp.length > 0 ? sharp : edges).map(([key]) =>
    edgeOfKey(key).map((vertex) => vertexAt(mesh, vertex).applyMatrix4(world)),
  );
}

export const operandOverlay: Overlay = {
  id: "operands",
  layer: 25,
  paint(editor, painter) {
    const { camera, selection } = editor.tab;
    const marks = marksOf(editor);
    for (const mark of marks) {
      const look = selection.has(mark.node) ? { width: 1.5 } : { opacity: 0.6, dashed: true };
      painter.segments(
        wireOf(mark).flatMap((edge) => lineOnScreen(camera, edge)),
        { color: mark.glyph.color, ...look },
      );
    }
    for (const { at, glyph } of clickableMarks(editor, marks)) painter.glyph(at, glyph, "plain");
  },
  handles: (editor) =>
    clickableMarks(editor, marksOf(editor)).map(({ node, at }) => ({
      id: `operand.${node.id}`,
      x: at.x,
      y: at.y,
    })),
};

function markAt(editor: Editor, point: Point): SceneNode | undefined {
  return clickableMarks(editor, marksOf(editor)).find(
    ({ at }) => distanceBetween(at, point) <= ICON_PIXELS / 2,
  )?.node;
}

export const operandHandler: PointerHandler = {
  id: "operands",
  layer: "handles",
  space: "3d",
  hover: (editor, input) => input !== undefined && markAt(editor, input) !== undefined,
  press(editor, { button, shift, mod, ...point }) {
    const node = button === "left" ? markAt(editor, point) : undefined;
    const { selection } = editor.tab;
    return (
      node && {
        move() {},
        cancel() {},
        release: () => (shift || mod ? selection.toggle(node) : selection.set([node])),
      }
    );
  },
};
