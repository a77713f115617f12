import type { Vec2 } from "../../document/index.ts";
import { type Graph, type GraphNode, movedTo } from "./graph.ts";
import { feedOrder, linksBy } from "./graph-order.ts";

export const NODE_WIDTH = 170;
const COLUMN = NODE_WIDTH + 50;
const GAP = 20;
const LEAST_HEIGHT = 60;

interface Box {
  readonly x: number;
  readonly y: number;
  readonly height: number;
}

/** The nearest place at which a new node shows its heading and first row between two corners of the view. */
export function keptInView([x, y]: Vec2, [left, top]: Vec2, [right, bottom]: Vec2): Vec2 {
  return [
    Math.max(left + GAP, Math.min(x, right - NODE_WIDTH - GAP)),
    Math.max(top, Math.min(y, bottom - LEAST_HEIGHT)),
  ];
}

/** The first height, from `y` downwards, at which a node covers no other. */
function freeHeight({ x, y, height }: Box, boxes: Iterable<Box>): number {
  const inColumn = [...boxes].filter((box) => Math.abs(box.x - x) < NODE_WIDTH + GAP);
  let top = y;
  for (const box of inColumn.sort((a, b) => a.y - b.y))
    if (box.y < top + height + GAP) top = Math.max(top, box.y + box.height + GAP);
  return top;
}

/**
 * Puts each loose node to the left of all that it feeds, where it covers no other. Of two that feed one node, the
 * one whose link comes first is higher.
 */
export function arranged(
  graph: Graph,
  loose: ReadonlySet<string>,
  heightOf: (node: GraphNode) => number,
): Graph {
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const boxes = new Map<string, Box>();
  for (const node of graph.nodes)
    if (!loose.has(node.id)) boxes.set(node.id, { x: node.at[0], y: node.at[1], height: heightOf(node) });
  const out = linksBy(graph.links, "from");
  const ends = [...nodes.keys()].filter((id) => !out.has(id));
  const places = new Map<string, Vec2>();
  for (const id of feedOrder([...ends, ...nodes.keys()], graph.links.toReversed()).order.toReversed()) {
    if (!loose.has(id)) continue;
    const fed = (out.get(id) ?? []).flatMap(({ to }) => boxes.get(to) ?? []);
    const nearest = fed.sort((a, b) => a.x - b.x)[0];
    const height = heightOf(nodes.get(id) as GraphNode);
    const wanted = { x: nearest ? nearest.x - COLUMN : 0, y: nearest?.y ?? 0, height };
    const box = { ...wanted, y: freeHeight(wanted, boxes.values()) };
    boxes.set(id, box);
    places.set(id, [box.x, box.y]);
  }
  return movedTo(graph, places);
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

type Area = Box & Size;

function spanOf(first: Area, second: Area): Area {
  const [x, y] = [Math.min(first.x, second.x), Math.min(first.y, second.y)];
  const right = Math.max(first.x + first.width, second.x + second.width);
  const bottom = Math.max(first.y + first.height, second.y + second.height);
  return { x, y, width: right - x, height: bottom - y };
}

/** A graph's rightmost node, which is its result, and the nearest others that fit in a room with it. */
export function lastWithin(nodes: readonly GraphNode[], room: Size, sizeOf: (id: string) => Size): string[] {
  const boxes = nodes.map(({ id, at: [x, y] }) => ({ id, x, y, ...sizeOf(id) }));
  const [last] = boxes.toSorted((first, second) => second.x - first.x);
  if (!last) return [];
  const distanceOf = ({ x, y }: Box): number => Math.hypot(x - last.x, y - last.y);
  const shown: string[] = [];
  let span: Area = last;
  for (const box of boxes.toSorted((first, second) => distanceOf(first) - distanceOf(second))) {
    const grown = spanOf(span, box);
    if (box !== last && (grown.width > room.width || grown.height > room.height)) continue;
    span = grown;
    shown.push(box.id);
  }
  return shown;
}
