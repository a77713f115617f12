import {
  type Document,
  type JsonObject,
  type Rect,
  type ResourceRecord,
  resourceTable,
  type Transaction,
  type Vec2,
} from "../../document/index.ts";
import { Cell, UserError } from "../../plugin/index.ts";
import { arranged } from "./arrange.ts";
import { type Fit, fitLink, fitNode, newNode, type WireEnd } from "./connections.ts";
import {
  freeId,
  type Graph,
  type GraphLink,
  type GraphNode,
  idsIn,
  linkId,
  MOST_NODES,
  partOf,
  renamed,
  withLink,
  without,
} from "./graph.ts";
import { clipboardText, copyFor, cornerOf, joined, readClipboard } from "./graph-clipboard.ts";
import type { GraphRules, NodeChoice } from "./graph-rules.ts";
import { readGraph } from "./read-graph.ts";

/** An edit that shows as it goes and ends as one undo step. Once undo has closed it, it does nothing. */
export interface GraphEdit {
  readonly transaction: Transaction;
  /** `change` is always given the graph as it was when the edit began. */
  update(change: (before: Graph) => Graph): void;
}

const DUPLICATE_OFFSET = 30;

/** Edits the graph in one resource of a document. Every change is a step of that document's history. */
export class GraphEditor {
  /** The ids of nodes, comments and links. It may name some that undo has taken away. */
  readonly selection = new Cell<ReadonlySet<string>>(new Set());
  /** The nodes and links to show as active, such as the state that a running game is in. */
  readonly live = new Cell<ReadonlySet<string>>(new Set());
  private readonly graphs = new WeakMap<JsonObject, Graph>();

  constructor(
    readonly document: Document,
    private readonly recordId: string,
    readonly rules: GraphRules,
  ) {}

  get graph(): Graph {
    const { record } = this;
    const graph = this.graphs.get(record) ?? readGraph(record, "The graph");
    this.graphs.set(record, graph);
    return graph;
  }

  get selectedNodes(): GraphNode[] {
    return this.graph.nodes.filter(({ id }) => this.selection.value.has(id));
  }

  /** The selected nodes and comments. */
  get selectedIds(): string[] {
    return [...idsIn(this.graph)].filter((id) => this.selection.value.has(id));
  }

  select(ids: Iterable<string>): void {
    this.selection.set(new Set(ids));
  }

  begin(label: string): GraphEdit {
    // Beginning cancels any edit in progress, so the graph is read after it.
    const transaction = this.document.begin(label);
    const { record, graph: before } = this;
    const write = (graph: Graph): void => {
      if (graph.nodes.length > MOST_NODES) throw new UserError(`A graph holds at most ${MOST_NODES} nodes.`);
      const next = { ...record, ...graph };
      this.graphs.set(next, graph);
      transaction.put(resourceTable, next);
    };
    return {
      transaction,
      update: (change) => void (transaction.isOpen && transaction.update(() => write(change(before)))),
    };
  }

  change(label: string, change: (before: Graph) => Graph): void {
    const edit = this.begin(label);
    edit.update(change);
    edit.transaction.commit();
  }

  /** With a wire, the new node is connected to it in the same step. Gives the node's id. */
  add(choice: NodeChoice, at: Vec2, wire?: WireEnd): string {
    const node = newNode(this.graph, choice, at);
    this.change(`Add ${choice.title}`, (before) => {
      const graph = { ...before, nodes: [...before.nodes, node] };
      const fit = wire && fitNode(this.rules, graph, wire, node.id);
      return fit && "link" in fit ? withLink(graph, fit.link) : graph;
    });
    this.select([node.id]);
    return node.id;
  }

  /** Gives the reason if it refuses. */
  connect(link: GraphLink): string | undefined {
    return this.join(fitLink(this.rules, this.graph, link));
  }

  /** Connects a wire to the first port of a node that takes it. Gives the reason if there is none. */
  connectToNode(wire: WireEnd, node: string): string | undefined {
    return this.join(fitNode(this.rules, this.graph, wire, node));
  }

  disconnect({ node, port, side }: WireEnd): void {
    const links = this.graph.links.filter(({ from, output, to, input }) =>
      side === "input" ? to === node && input === port : from === node && output === port,
    );
    this.change("Disconnect", (graph) => without(graph, new Set(links.map(linkId))));
  }

  rename(id: string, name: string): void {
    this.change(`Rename ${id}`, (graph) => renamed(graph, id, name));
    this.select([name]);
  }

  removeSelected(): void {
    this.change("Delete", (graph) => without(graph, this.selection.value));
    this.select([]);
  }

  copy(): string {
    return clipboardText(this.rules.kind, partOf(this.graph, this.selection.value));
  }

  paste(text: string, at: Vec2): void {
    const copy = copyFor(this.graph, readClipboard(this.rules.kind, text), at);
    this.change("Paste", (graph) => joined(graph, copy));
    this.select(idsIn(copy));
  }

  duplicate(): void {
    const part = partOf(this.graph, this.selection.value);
    const [x, y] = cornerOf(part);
    const copy = copyFor(this.graph, part, [x + DUPLICATE_OFFSET, y + DUPLICATE_OFFSET]);
    this.change("Duplicate", (graph) => joined(graph, copy));
    this.select(idsIn(copy));
  }

  addComment(area: Rect): string {
    const [x, y, width, height] = area.map(Math.round) as [number, number, number, number];
    const id = freeId("comment", idsIn(this.graph));
    const comment = { id, text: "Comment", at: [x, y], size: [width, height] } as const;
    this.change("Add Comment", (graph) => ({ ...graph, comments: [...graph.comments, comment] }));
    this.select([id]);
    return id;
  }

  /** Lays out the selected nodes, or all if fewer than two are selected. */
  tidy(heightOf: (node: GraphNode) => number): void {
    const { selectedNodes, graph } = this;
    const loose = new Set((selectedNodes.length > 1 ? selectedNodes : graph.nodes).map(({ id }) => id));
    const looks = this.rules.looks(graph);
    const row = ({ to, input }: GraphLink): number =>
      looks.get(to)?.inputs.findIndex(({ name }) => name === input) ?? 0;
    const links = graph.links.toSorted((a, b) => row(a) - row(b));
    this.change("Tidy", (before) => ({
      ...before,
      nodes: arranged({ ...before, links }, loose, heightOf).nodes,
    }));
  }

  private get record(): ResourceRecord {
    return this.document.get(resourceTable, this.recordId) as ResourceRecord;
  }

  private join(fit: Fit): string | undefined {
    if ("refusal" in fit) return fit.refusal;
    this.change("Connect", (graph) => withLink(graph, fit.link));
    return undefined;
  }
}
