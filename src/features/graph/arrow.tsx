// A link of a graph with rings runs straight from box to box, as ports on fixed sides would tangle the ways back.
import {
  BaseEdge,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  type InternalNode,
  useInternalNode,
} from "@xyflow/react";
import type { ReactNode } from "react";
import { Vector2 } from "three";
import { useGraphView } from "./view-context.ts";

/** Its place among the links from the same node to the same node, and whether any lead back. */
export type ArrowData = { readonly lane: number; readonly isTwoWay: boolean };

const LANE_WIDTH = 22;
const GAP = 5;

function boxOf({
  internals: { positionAbsolute },
  measured,
}: InternalNode): [middle: Vector2, half: Vector2] {
  const half = new Vector2(measured.width ?? 0, measured.height ?? 0).divideScalar(2);
  return [half.clone().add(positionAbsolute), half.addScalar(GAP)];
}

/** Where a line that passes beside a box's middle leaves it. */
function exitOf([middle, half]: [Vector2, Vector2], aside: Vector2, way: Vector2): Vector2 {
  const start = aside.clone().clamp(half.clone().negate(), half);
  const reach = (axis: "x" | "y"): number =>
    way[axis] === 0 ? Infinity : (Math.sign(way[axis]) * half[axis] - start[axis]) / way[axis];
  return start.addScaledVector(way, Math.min(reach("x"), reach("y"))).add(middle);
}

export function Arrow({
  id,
  source,
  target,
  data,
  label,
  selected,
  style,
  markerEnd,
}: EdgeProps<Edge<ArrowData>>): ReactNode {
  const { graph, focus } = useGraphView();
  const [from, to] = [useInternalNode(source), useInternalNode(target)].map((node) => node && boxOf(node));
  if (!from || !to || !data || from[0].equals(to[0])) return null;
  const way = to[0].clone().sub(from[0]).normalize();
  const right = new Vector2(-way.y, way.x);
  const aside = right.clone().multiplyScalar((data.lane + (data.isTwoWay ? 0.5 : 0)) * LANE_WIDTH);
  const [start, end] = [exitOf(from, aside, way), exitOf(to, aside, way.clone().negate())];
  const { x, y } = start.clone().lerp(end, 0.5);
  // Beside its own line, and so clear of the one that leads back.
  // A slanting line would cross the label unless that lies wholly to one side on both axes.
  const side = right.clone().multiplyScalar(3).clampScalar(-1, 1);
  const shift = `translate(${side.x * 56 - 50}%, ${side.y * 66 - 50}%)`;
  const select = (): void => {
    graph.select([id]);
    focus();
  };
  return (
    <>
      <BaseEdge
        path={`M${start.x} ${start.y}L${end.x} ${end.y}`}
        style={style}
        {...(markerEnd && { markerEnd })}
      />
      {label && (
        <EdgeLabelRenderer>
          <button
            type="button"
            className="graph-arrow-label ellipsis nodrag nopan"
            tabIndex={-1}
            aria-pressed={selected}
            style={{ transform: `translate(${x}px, ${y}px) ${shift}` }}
            onPointerDown={(event) => event.stopPropagation()}
            onClick={select}
          >
            {label}
          </button>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
