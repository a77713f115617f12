import {
  Background,
  type Connection,
  type Edge,
  type FinalConnectionState,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from "@xyflow/react";
import {
  type ComponentType,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { Vec2 } from "../../document/index.ts";
import type { Point } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import {
  CommandButton,
  type Subscribable,
  useCell,
  useEditor,
  useSignal,
  useSize,
  useWindow,
} from "../../ui/index.ts";
import { keptInView, lastWithin, NODE_WIDTH, type Size } from "./arrange.ts";
import { Arrow } from "./arrow.tsx";
import { CommentBox } from "./comment-box.tsx";
import { choicesFor, fitLink, type WireEnd } from "./connections.ts";
import { FlowModel } from "./flow-model.ts";
import type { GraphLink } from "./graph.ts";
import { activeGraph, GRAPH_CONTEXT, type ShownGraph } from "./graph-commands.ts";
import type { GraphEditor } from "./graph-editor.ts";
import type { NodeChoice } from "./graph-rules.ts";
import { NodeBox } from "./node-box.tsx";
import { NodeSearch } from "./node-search.tsx";
import { acceptClassesOf } from "./pop-out-classes.ts";
import { useKeptFocus } from "./use-kept-focus.ts";
import { GraphViewContext, type GraphViewState, type NodePreviewProps } from "./view-context.ts";
import { DraggedWire, endOf, Refusal, refusalOf } from "./wire-drag.tsx";

const NODE_TYPES = { box: NodeBox, comment: CommentBox };
const EDGE_TYPES = { arrow: Arrow };
const [SIDE, TOP, BOTTOM] = [20, 40, 16];
const FRAMING = { padding: { x: `${SIDE}px`, top: `${TOP}px`, bottom: `${BOTTOM}px` }, maxZoom: 1 } as const;
const READABLE_ZOOM = 0.6;
const OPENING = { ...FRAMING, minZoom: READABLE_ZOOM };
/** The graph's commands own the keys, so that people can change them. */
const HABITS = {
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: ["Shift", "Control", "Meta"],
  selectionOnDrag: true,
  panOnDrag: [1, 2],
  zoomOnDoubleClick: false,
  connectOnClick: false,
  elevateNodesOnSelect: false,
  autoPanOnNodeFocus: false,
  connectionRadius: 12,
  minZoom: 0.1,
  maxZoom: 2,
};

/** How much of a graph a view of this size shows within its margins, at the least zoom that can be read. */
function readableRoom({ width, height }: Size): Size {
  return { width: (width - 2 * SIDE) / READABLE_ZOOM, height: (height - TOP - BOTTOM) / READABLE_ZOOM };
}

interface GraphViewProps {
  readonly graph: GraphEditor;
  readonly state: GraphViewState;
  /** Fires when the rules have something new to say of the same graph. */
  readonly rulesChanged: Subscribable;
  readonly Preview?: ComponentType<NodePreviewProps>;
}

interface Search {
  readonly at: Point;
  readonly wire: WireEnd | undefined;
  readonly choices: readonly NodeChoice[];
}

function linkOf({ source, sourceHandle, target, targetHandle }: Connection | Edge): GraphLink {
  return { from: source, output: sourceHandle ?? "", to: target, input: targetHandle ?? "" };
}

function Canvas({ graph, state, rulesChanged, Preview }: GraphViewProps): ReactNode {
  const editor = useEditor();
  const view = useWindow();
  const flow = useReactFlow();
  const holder = useRef<HTMLDivElement>(null);
  const pointer = useRef<Point>(undefined);
  const [search, setSearch] = useState<Search>();
  const [refusal, setRefusal] = useState<string>();
  const model = useMemo(() => new FlowModel(graph), [graph]);
  const context = useMemo(() => {
    const focus = (): void => holder.current?.focus({ preventScroll: true });
    return { graph, Preview, typing: new Cell<string | undefined>(undefined), drag: model, focus };
  }, [graph, Preview, model]);
  useSignal(graph.document.changed, graph.selection, graph.live, model.measured, rulesChanged);
  useKeptFocus(holder);
  useEffect(() => acceptClassesOf(view), [view]);

  const inGraph = (point: Point): Vec2 => {
    const { x, y } = flow.screenToFlowPosition(point);
    return [x, y];
  };
  const pointerOrMiddle = (): Point => {
    const { x, y, width, height } = (holder.current as HTMLElement).getBoundingClientRect();
    return pointer.current ?? { x: x + width / 3, y: y + height / 3 };
  };
  const openSearch = (at: Point, wire?: WireEnd): void =>
    setSearch({ at, wire, choices: choicesFor(graph.rules, graph.graph, wire) });
  const closeSearch = (choice: NodeChoice | undefined): void => {
    setSearch(undefined);
    context.focus();
    if (!choice || !search) return;
    const [x, y] = inGraph(search.at);
    const { left, top, right, bottom } = (holder.current as HTMLElement).getBoundingClientRect();
    const wanted: Vec2 = [search.wire?.side === "input" ? x - NODE_WIDTH : x, y];
    const at = keptInView(wanted, inGraph({ x: left, y: top }), inGraph({ x: right, y: bottom }));
    graph.add(choice, at, search.wire);
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: the functions above read only these, and refs
  const shown = useMemo(
    (): ShownGraph => ({
      graph,
      pointer: () => inGraph(pointerOrMiddle()),
      boundsOf(ids) {
        const { x, y, width, height } = flow.getNodesBounds([...ids]);
        return [x, y, width, height];
      },
      heightOf: ({ id }) => model.sizeOf(id).height,
      frame: (ids) =>
        void flow.fitView({ ...FRAMING, ...(ids.length > 0 && { nodes: ids.map((id) => ({ id })) }) }),
      search: () => openSearch(pointerOrMiddle()),
      editComment: (id) => context.typing.set(id),
    }),
    [graph, flow, model, context],
  );
  const active = editor.service(activeGraph);
  useEffect(() => {
    active.set(shown);
    editor.commandStateChanged.emit();
    return () => void (active.value === shown && active.set(undefined));
  }, [editor, active, shown]);
  // A window may get its size after its contents, so a graph is kept in view until someone reaches for it.
  const isUntouched = useRef(!state.viewport);
  const size = useSize(holder);
  useEffect(() => {
    if (!isUntouched.current || size.width === 0) return;
    const frame = view.requestAnimationFrame(() => {
      const { nodes } = graph.graph;
      const ids = lastWithin(nodes, readableRoom(size), (id) => model.sizeOf(id));
      void flow.fitView({
        ...OPENING,
        ...(ids.length < nodes.length && { nodes: ids.map((id) => ({ id })) }),
      });
    });
    return () => view.cancelAnimationFrame(frame);
  }, [size, graph, model, flow, view]);
  const touch = (): void => {
    isUntouched.current = false;
  };
  const revealing = useCell(state.revealing);
  useEffect(() => {
    if (revealing !== undefined) shown.frame([revealing]);
    state.revealing.set(undefined);
  }, [revealing, shown, state]);
  useEffect(() => {
    const stop = new AbortController();
    const cancel = (event: KeyboardEvent): void =>
      void (event.key === "Escape" && model.cancel() && event.stopPropagation());
    view.addEventListener("keydown", cancel, { capture: true, signal: stop.signal });
    return () => {
      stop.abort();
      model.end();
    };
  }, [view, model]);

  const dropWire = (event: globalThis.MouseEvent | TouchEvent, drop: FinalConnectionState): void => {
    const [from, to] = [endOf(drop.fromHandle), endOf(drop.toHandle)];
    if (!from || drop.isValid || !("clientX" in event)) return;
    const at = { x: event.clientX, y: event.clientY };
    const under = view.document.elementFromPoint(at.x, at.y);
    const node = under?.closest<HTMLElement>(".react-flow__node-box")?.dataset.id;
    if (to) setRefusal(refusalOf(graph, from, to));
    else if (node !== undefined) setRefusal(node === from.node ? undefined : graph.connectToNode(from, node));
    else if (holder.current?.contains(under)) openSearch(at, from);
  };
  const searchAtPointer = (event: MouseEvent | globalThis.MouseEvent): void => {
    event.preventDefault();
    openSearch({ x: event.clientX, y: event.clientY });
  };
  const beginMove = (): void => model.begin("Move", true);

  return (
    <GraphViewContext value={context}>
      <div
        ref={holder}
        className="graph-view"
        role="application"
        aria-label="Node graph"
        data-key-context={GRAPH_CONTEXT}
        data-first-focus
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the view takes keys, so it must take the focus
        tabIndex={0}
        onWheelCapture={touch}
        onFocus={() => active.set(shown)}
        onPointerDownCapture={({ currentTarget, target }) => {
          touch();
          setRefusal(undefined);
          active.set(shown);
          // The library and number boxes prevent a press's own effect, so the focus and the keys would stay elsewhere.
          if (currentTarget.contains(target as Node) && target !== view.document.activeElement)
            context.focus();
        }}
        onPointerMove={({ clientX: x, clientY: y, target }) => {
          pointer.current = (target as Element).closest(".graph-tools") ? undefined : { x, y };
        }}
        onPointerLeave={() => {
          pointer.current = undefined;
        }}
        onDoubleClick={(event) =>
          (event.target as Element).matches(".react-flow__pane") && searchAtPointer(event)
        }
      >
        <ReactFlow
          {...HABITS}
          {...model.contents()}
          {...(state.viewport
            ? { defaultViewport: state.viewport }
            : { fitView: true, fitViewOptions: OPENING })}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          connectionLineComponent={DraggedWire}
          onNodesChange={model.take}
          onEdgesChange={model.take}
          onNodeDragStart={beginMove}
          onNodeDragStop={model.end}
          onSelectionDragStart={beginMove}
          onSelectionDragStop={model.end}
          isValidConnection={(wire) => "link" in fitLink(graph.rules, graph.graph, linkOf(wire))}
          onConnect={(wire) => setRefusal(graph.connect(linkOf(wire)))}
          onConnectEnd={dropWire}
          onPaneContextMenu={searchAtPointer}
          onMoveEnd={(_, viewport) => Object.assign(state, { viewport })}
        >
          <Background gap={20} size={1.5} />
        </ReactFlow>
        <div className="graph-tools">
          <CommandButton command="graph.add" icon="plus" label="Add Node" />
          <CommandButton command="graph.comment" icon="rename" />
          <CommandButton command="graph.tidy" icon="layout" />
          <CommandButton command="graph.frame" icon="focus" />
        </div>
        <Refusal last={refusal} />
      </div>
      {search && <NodeSearch {...search} container={view.document.body} onClose={closeSearch} />}
    </GraphViewContext>
  );
}

/** Shows a graph and edits it. It fills its parent. */
export function GraphView(props: GraphViewProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Canvas {...props} />
    </ReactFlowProvider>
  );
}
