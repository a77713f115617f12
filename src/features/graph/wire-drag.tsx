import {
  type ConnectionLineComponentProps,
  type FinalConnectionState,
  getBezierPath,
  useConnection,
} from "@xyflow/react";
import type { ReactNode } from "react";
import { Icon } from "../../ui/index.ts";
import { fitLink, linkBetween, type WireEnd } from "./connections.ts";
import type { GraphEditor } from "./graph-editor.ts";
import { useGraphView } from "./view-context.ts";

type Handle = FinalConnectionState["fromHandle"] | undefined;

export function endOf(handle: Handle): WireEnd | undefined {
  if (!handle) return undefined;
  return { node: handle.nodeId, port: handle.id ?? "", side: handle.type === "source" ? "output" : "input" };
}

/** Why a wire can't join two ports. Undefined also while it is not yet on a second one. */
export function refusalOf(
  graph: GraphEditor,
  from: WireEnd | undefined,
  to: WireEnd | undefined,
): string | undefined {
  if (!from || !to || (from.node === to.node && from.port === to.port && from.side === to.side))
    return undefined;
  if (from.side === to.side) return "A wire runs from an output to an input.";
  const fit = fitLink(graph.rules, graph.graph, linkBetween(from, to.node, to.port));
  return "refusal" in fit ? fit.refusal : undefined;
}

export function DraggedWire(wire: ConnectionLineComponentProps): ReactNode {
  const [path] = getBezierPath({
    sourceX: wire.fromX,
    sourceY: wire.fromY,
    sourcePosition: wire.fromPosition,
    targetX: wire.toX,
    targetY: wire.toY,
    targetPosition: wire.toPosition,
  });
  return <path className="graph-dragged-wire" data-status={wire.connectionStatus} d={path} />;
}

/** Says why the port under a dragged wire won't take it, and afterwards why the last one was refused. */
export function Refusal({ last }: { readonly last: string | undefined }): ReactNode {
  const { graph } = useGraphView();
  const ends = useConnection(({ fromHandle, toHandle }) =>
    JSON.stringify([endOf(fromHandle), endOf(toHandle)]),
  );
  const [from, to] = JSON.parse(ends) as (WireEnd | null)[];
  const reason = from ? refusalOf(graph, from, to ?? undefined) : last;
  return (
    reason && (
      <p className="graph-refusal" role="alert">
        <Icon name="error" size={14} />
        {reason}
      </p>
    )
  );
}
