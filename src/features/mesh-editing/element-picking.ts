import { MathUtils, Vector3 } from "three";
import {
  defineService,
  distanceBetween,
  type Editor,
  type Modifiers,
  type Point,
  type PointerHandler,
  type Rectangle,
} from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { edgeOfKey, topologyOf } from "../meshes/schema.ts";
import { selectGesture, selectThrough } from "../select/editor.tsx";
import { elementEditing } from "./element-editing.ts";
import { allElements } from "./element-selection.ts";
import type { ElementKind } from "./elements.ts";
import { MeshView } from "./mesh-view.ts";

const REACH_PIXELS = { vertex: 14, edge: 9 } as const;

/** The point of an element that is nearest to a pixel. */
function nearestPoint(view: MeshView, kind: "vertex" | "edge", item: number, at: Point): Vector3 {
  if (kind === "vertex") return view.point(item);
  const [from, to] = edgeOfKey(item);
  const nearest = new Vector3();
  view.camera.rayAt(at).distanceSqToSegment(view.point(from), view.point(to), undefined, nearest);
  return nearest;
}

function itemAt(view: MeshView, kind: ElementKind, at: Point, through: boolean): number | undefined {
  if (kind === "face") return view.faceAt(at)?.face;
  const items = kind === "vertex" ? view.points.keys() : topologyOf(view.mesh).facesOfEdge.keys();
  const near = Array.from(items, (item) => {
    const point = nearestPoint(view, kind, item, at);
    const pixel = view.camera.toScreen(point);
    return { item, point, away: pixel.inFront ? distanceBetween(pixel, at) : Infinity };
  }).filter(({ away }) => away <= REACH_PIXELS[kind]);
  near.sort((a, b) => a.away - b.away);
  return (near.find(({ point }) => view.shows(point)) ?? (through ? near[0] : undefined))?.item;
}

export interface ElementPick {
  readonly node: SceneNode;
  /** Undefined if the pointer is on the node but near none of its elements. */
  readonly item: number | undefined;
}

/** The edited mesh's vertices and edges are painted over everything, so they come before any other node. */
function pickElement(editor: Editor, at: Point): ElementPick | undefined {
  const editing = editor.service(elementEditing);
  const kind = editing.kind.value as ElementKind;
  const pickIn = (node: SceneNode): ElementPick => {
    const solid = editing.solidOf(node);
    const view = solid && new MeshView(editor.tab.camera, node, solid.mesh);
    return { node, item: view && itemAt(view, kind, at, editor.service(selectThrough).value) };
  };
  const own = editing.target && pickIn(editing.target.node);
  const front = editor.picker.pick("hover", at)?.node;
  // A cutter is inside what it cuts, and would always be behind it.
  const comesFirst = own?.item !== undefined && (kind !== "face" || own.node.parts.length === 0);
  if (front === undefined) return own?.item === undefined ? undefined : own;
  return comesFirst || front === own?.node ? own : pickIn(front);
}

function combine(selected: readonly number[], picked: readonly number[], toggles: boolean): number[] {
  const [before, now] = [new Set(selected), new Set(picked)];
  return [
    ...selected.filter((item) => !toggles || !now.has(item)),
    ...picked.filter((item) => !before.has(item)),
  ];
}

function click(editor: Editor, at: Point, { shift, mod }: Modifiers): void {
  const editing = editor.service(elementEditing);
  const { target } = editing;
  const { node = target?.node, item } = pickElement(editor, at) ?? {};
  const adds = (shift || mod) && node === target?.node;
  if (!node) editor.tab.selection.set([]);
  else if (!editing.solidOf(node)) {
    editor.tab.selection.set([node]);
    editor.remarked.emit(`"${node.label}" is no shape, so it has no elements to edit`);
  } else {
    const items = combine(adds ? (target?.elements.items ?? []) : [], item === undefined ? [] : [item], true);
    editing.select(node, { kind: editing.kind.value as ElementKind, items });
  }
}

/** What must be within a box for an element to be taken. */
function middleOf(view: MeshView, kind: ElementKind, item: number): Vector3 {
  if (kind !== "edge") return kind === "face" ? view.pointWithin(item) : view.point(item);
  const [from, to] = edgeOfKey(item);
  return view.point(from).clone().lerp(view.point(to), 0.5);
}

function box(editor: Editor, { min, max }: Rectangle, { shift, mod }: Modifiers): void {
  const editing = editor.service(elementEditing);
  const { node, solid, elements } = editing.target ?? {};
  if (!node || !solid || !elements) return;
  const { kind } = elements;
  const view = new MeshView(editor.tab.camera, node, solid.mesh);
  const through = editor.service(selectThrough).value;
  const boxed = allElements(solid.mesh, kind).items.filter((item) => {
    const point = middleOf(view, kind, item);
    const { x, y, inFront } = view.camera.toScreen(point);
    if (!inFront || x !== MathUtils.clamp(x, min.x, max.x) || y !== MathUtils.clamp(y, min.y, max.y))
      return false;
    return through || (view.shows(point) && (kind !== "face" || view.looksAtCamera(item)));
  });
  editing.select(node, { kind, items: combine(shift || mod ? elements.items : [], boxed, mod) });
}

/** The element of the edited mesh that a click would take. */
export const hoveredItem = defineService((editor) => {
  const item = new Cell<number | undefined>(undefined);
  item.subscribe(editor.viewport.requestFrame);
  editor.service(elementEditing).changed.subscribe(() => item.set(undefined));
  return item;
});

export const elementHandler: PointerHandler = {
  id: "elements",
  layer: "elements",
  space: "3d",
  press: (editor, press) =>
    press.button === "left" && editor.service(elementEditing).isOn
      ? selectGesture(editor, press, { click, box })
      : undefined,
  hover(editor, input) {
    const { target } = editor.service(elementEditing);
    const pick = target && input && pickElement(editor, input);
    editor.service(hoveredItem).set(pick?.node === target?.node ? pick?.item : undefined);
    return false;
  },
};
