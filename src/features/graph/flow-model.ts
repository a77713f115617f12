// Stands between a graph and the library that draws it. The document stays the truth: the library is only told
// what to show, and what it asks for in return becomes edits.
import { type Edge, type EdgeChange, MarkerType, type Node, type NodeChange } from "@xyflow/react";
import { jsonEqual, type Vec2 } from "../../document/index.ts";
import { Signal } from "../../plugin/index.ts";
import { NODE_WIDTH, type Size } from "./arrange.ts";
import type { ArrowData } from "./arrow.tsx";
import {
  changeComment,
  type Graph,
  type GraphComment,
  type GraphLink,
  type GraphNode,
  linkId,
  movedTo,
} from "./graph.ts";
import type { GraphEdit, GraphEditor } from "./graph-editor.ts";
import { linksBy } from "./graph-order.ts";
import type { NodeLook } from "./graph-rules.ts";
import type { NodeData } from "./node-box.tsx";

interface Drag {
  readonly edit: GraphEdit;
  readonly places: Map<string, Vec2>;
  readonly sizes: Map<string, Vec2>;
  /** A comment takes along what lies in it, unless it is being resized. */
  readonly carries: boolean;
}

const UNMEASURED: Size = { width: NODE_WIDTH, height: 100 };

function laneOf({ links }: Graph, link: GraphLink): ArrowData {
  return {
    lane: links.filter(({ from, to }) => from === link.from && to === link.to).indexOf(link),
    isTwoWay: links.some(({ from, to }) => from === link.to && to === link.from),
  };
}

export class FlowModel {
  /** Fires when the library has measured a node. */
  readonly measured = new Signal();
  private readonly sizes = new Map<string, Size>();
  private shown = new Map<string, Node | Edge>();
  private drag: Drag | undefined;

  constructor(private readonly editor: GraphEditor) {}

  sizeOf(id: string): Size {
    return this.sizes.get(id) ?? UNMEASURED;
  }

  /** Whatever has not changed is the same object as before, so it is not rendered again. */
  contents(): { nodes: Node[]; edges: Edge[] } {
    const { graph, rules } = this.editor;
    const looks = rules.looks(graph);
    const nodes = [...graph.comments.map((comment) => this.frameOf(comment)), ...this.boxesOf(graph, looks)];
    const edges = this.wiresOf(graph, looks);
    const steady = {
      nodes: nodes.map((node) => this.steady(node)),
      edges: edges.map((edge) => this.steady(edge)),
    };
    this.shown = new Map([...steady.nodes, ...steady.edges].map((item) => [item.id, item]));
    for (const id of this.sizes.keys()) if (!this.shown.has(id)) this.sizes.delete(id);
    return steady;
  }

  readonly begin = (label: string, carries = false): void => {
    this.drag = { edit: this.editor.begin(label), places: new Map(), sizes: new Map(), carries };
  };

  readonly end = (): void => {
    this.drag?.edit.transaction.commit();
    this.drag = undefined;
  };

  /** The rest of the drag is passed over. True if there was one. */
  cancel(): boolean {
    this.drag?.edit.transaction.cancel();
    return this.drag !== undefined;
  }

  readonly take = (given: Iterable<NodeChange | EdgeChange>): void => {
    const changes = [...given];
    this.takeSelection(changes);
    this.takeSizes(changes);
    // The arrow keys move nodes with no drag.
    const isNudge = !this.drag && changes.some(({ type }) => type === "position");
    if (isNudge) this.begin("Move", true);
    if (this.drag) this.takeMoves(this.drag, changes);
    if (isNudge) this.end();
  };

  private takeSelection(changes: readonly (NodeChange | EdgeChange)[]): void {
    const selection = new Set(this.editor.selection.value);
    const picks = changes.filter((change) => change.type === "select");
    for (const { id, selected } of picks) selection[selected ? "add" : "delete"](id);
    if (picks.length > 0) this.editor.select(selection);
  }

  private takeSizes(changes: readonly (NodeChange | EdgeChange)[]): void {
    const sized = changes.filter((change) => change.type === "dimensions");
    for (const { id, dimensions } of sized) if (dimensions) this.sizes.set(id, dimensions);
    if (sized.length > 0) this.measured.emit();
  }

  private takeMoves(drag: Drag, changes: readonly (NodeChange | EdgeChange)[]): void {
    for (const change of changes) {
      if (change.type === "position" && change.position)
        drag.places.set(change.id, [change.position.x, change.position.y]);
      if (change.type === "dimensions" && change.resizing && change.dimensions)
        drag.sizes.set(change.id, [
          Math.round(change.dimensions.width),
          Math.round(change.dimensions.height),
        ]);
    }
    if (!changes.some(({ type }) => type === "position" || type === "dimensions")) return;
    drag.edit.update((before) => {
      const places = new Map([...(drag.carries ? this.carried(before, drag.places) : []), ...drag.places]);
      return [...drag.sizes].reduce(
        (graph, [id, size]) => changeComment(graph, id, { size }),
        movedTo(before, places),
      );
    });
  }

  private carried({ nodes, comments }: Graph, places: ReadonlyMap<string, Vec2>): [string, Vec2][] {
    return comments.flatMap(({ id, at: [left, top], size }) => {
      const place = places.get(id);
      const isInside = ({ id: other, at: [x, y] }: GraphNode | GraphComment): boolean => {
        const { width, height } = this.sizeOf(other);
        return x >= left && y >= top && x + width <= left + size[0] && y + height <= top + size[1];
      };
      if (!place) return [];
      return [...nodes, ...comments]
        .filter(isInside)
        .map(({ id: other, at }): [string, Vec2] => [
          other,
          [at[0] + place[0] - left, at[1] + place[1] - top],
        ]);
    });
  }

  private placed({
    id,
    at: [x, y],
  }: GraphNode | GraphComment): Pick<Node, "id" | "position" | "selected" | "measured"> {
    const measured = this.sizes.get(id);
    return {
      id,
      position: { x, y },
      selected: this.editor.selection.value.has(id),
      ...(measured && { measured }),
    };
  }

  private frameOf(comment: GraphComment): Node {
    const [width, height] = comment.size;
    return {
      ...this.placed(comment),
      type: "comment",
      data: { text: comment.text },
      ariaLabel: comment.text,
      dragHandle: ".graph-comment-text",
      zIndex: -1,
      width,
      height,
    };
  }

  private boxesOf({ nodes, links }: Graph, looks: ReadonlyMap<string, NodeLook>): Node[] {
    const [into, out] = [linksBy(links, "to"), linksBy(links, "from")];
    return nodes.map((placed) => {
      const { at: _at, ...node } = placed;
      const data: NodeData = {
        node,
        look: looks.get(node.id) as NodeLook,
        linked: {
          input: into.get(node.id)?.map(({ input }) => input) ?? [],
          output: out.get(node.id)?.map(({ output }) => output) ?? [],
        },
        isLive: this.editor.live.value.has(node.id),
      };
      const before = this.shown.get(node.id)?.data as NodeData;
      return {
        ...this.placed(placed),
        type: "box",
        data: jsonEqual(before, data) ? before : data,
        ariaLabel: node.id,
      };
    });
  }

  private wiresOf(graph: Graph, looks: ReadonlyMap<string, NodeLook>): Edge[] {
    const { selection, live, rules } = this.editor;
    return graph.links.map((link) => {
      const id = linkId(link);
      const color =
        looks.get(link.from)?.outputs.find(({ name }) => name === link.output)?.color ?? "var(--red)";
      return {
        id,
        source: link.from,
        sourceHandle: link.output,
        target: link.to,
        targetHandle: link.input,
        selected: selection.value.has(id),
        animated: live.value.has(id),
        style: { stroke: color },
        label: rules.labelOf?.(graph, link),
        ...(rules.allowsCycles && {
          type: "arrow",
          data: laneOf(graph, link),
          markerEnd: { type: MarkerType.ArrowClosed, color },
        }),
      };
    });
  }

  private steady<T extends Node | Edge>(item: T): T {
    const before = this.shown.get(item.id);
    return jsonEqual(before, item) ? (before as T) : item;
  }
}
