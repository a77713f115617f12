import type { Rect, Vec2 } from "../../document/index.ts";
import {
  type Command,
  defineCommand,
  defineService,
  type Editor,
  type KeyBinding,
} from "../../editor/index.ts";
import { Cell, UserError } from "../../plugin/index.ts";
import { type GraphNode, idsIn } from "./graph.ts";
import type { GraphEditor } from "./graph-editor.ts";

export const GRAPH_CONTEXT = "graph";

/** What commands need of a graph that is on screen. Places are in the graph's own units. */
export interface ShownGraph {
  readonly graph: GraphEditor;
  /** Where the pointer is, or else the middle of the view. */
  pointer(): Vec2;
  boundsOf(ids: readonly string[]): Rect;
  heightOf(node: GraphNode): number;
  frame(ids: readonly string[]): void;
  search(): void;
  editComment(id: string): void;
}

/** The one that was last used. */
export const activeGraph = defineService(() => new Cell<ShownGraph | undefined>(undefined));

const NO_GRAPH = "No node graph is open";
const COMMENT = { margin: 20, heading: 44, width: 300, height: 180 };

interface Action {
  readonly title: string;
  readonly chords: readonly string[];
  readonly needsNodes?: boolean;
  run(shown: ShownGraph, editor: Editor): unknown;
}

function addComment(shown: ShownGraph): void {
  const { margin, heading } = COMMENT;
  const ids = shown.graph.selectedIds;
  const [x, y, width, height] = shown.boundsOf(ids);
  const area: Rect =
    ids.length > 0
      ? [x - margin, y - heading, width + 2 * margin, height + heading + margin]
      : [...shown.pointer(), COMMENT.width, COMMENT.height];
  shown.editComment(shown.graph.addComment(area));
}

const ACTIONS: Record<string, Action> = {
  add: { title: "Add Graph Node…", chords: ["Shift+A"], run: (shown) => shown.search() },
  comment: { title: "Add Graph Comment", chords: ["C"], run: addComment },
  copy: {
    title: "Copy Graph Nodes",
    chords: ["Mod+C"],
    needsNodes: true,
    run: ({ graph }, { clipboard }) => clipboard.write(graph.copy()),
  },
  cut: {
    title: "Cut Graph Nodes",
    chords: ["Mod+X"],
    needsNodes: true,
    run({ graph }, { clipboard }) {
      clipboard.write(graph.copy());
      graph.removeSelected();
    },
  },
  paste: {
    title: "Paste Graph Nodes",
    chords: ["Mod+V"],
    run: async (shown, { clipboard }) => shown.graph.paste((await clipboard.read()) ?? "", shown.pointer()),
  },
  duplicate: {
    title: "Duplicate Graph Nodes",
    chords: ["Mod+D"],
    needsNodes: true,
    run: ({ graph }) => graph.duplicate(),
  },
  delete: {
    title: "Delete from Graph",
    chords: ["Delete", "Backspace"],
    run: ({ graph }) => graph.removeSelected(),
  },
  selectAll: {
    title: "Select All in Graph",
    chords: ["Mod+A"],
    run: ({ graph }) => graph.select(idsIn(graph.graph)),
  },
  frame: { title: "Frame Graph", chords: ["F"], run: (shown) => shown.frame(shown.graph.selectedIds) },
  tidy: { title: "Tidy Graph", chords: ["L"], run: (shown) => shown.graph.tidy(shown.heightOf) },
};

export const graphCommands: Command[] = Object.entries(ACTIONS).map(([name, { title, needsNodes, run }]) => {
  const disabled = (editor: Editor): string | undefined => {
    const shown = editor.service(activeGraph).value;
    if (!shown) return NO_GRAPH;
    return needsNodes && shown.graph.selectedIds.length === 0
      ? "No node of the graph is selected"
      : undefined;
  };
  return defineCommand({
    id: `graph.${name}`,
    title,
    context: GRAPH_CONTEXT,
    disabled,
    run({ editor }) {
      const reason = disabled(editor);
      if (reason) throw new UserError(`${reason}.`);
      return run(editor.service(activeGraph).value as ShownGraph, editor);
    },
  });
});

export const graphKeys: KeyBinding[] = Object.entries(ACTIONS).flatMap(([name, { chords }]) =>
  chords.map((chord) => ({ chord, command: `graph.${name}`, context: GRAPH_CONTEXT })),
);
