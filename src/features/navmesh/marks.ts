// The lines that stand for volumes, links, agents' goals and the tested path.
import { Vector3 } from "three";
import type { Schema } from "../../document/index.ts";
import {
  type Editor,
  OVERLAY_COLORS,
  type Overlay,
  type Painter,
  paintWorldLine,
} from "../../editor/index.ts";
import { linesOfBox, type Scene, type SceneNode } from "../../scene/index.ts";
import { cornersOf, linkOf } from "./bake-input.ts";
import { type Probed, pathProbe } from "./path-probe.ts";
import { pointOnLink } from "./route.ts";
import { NavAgent, NavBounds, NavExclusion, NavLink, type VolumeType, valuesOn } from "./schema.ts";
import { isNavmeshShown } from "./shown.ts";

/** More than this of one kind would hide the level, and slow each frame. */
const MOST_MARKED = 200;
const ARC_STEPS = 16;
const ARROW_PIXELS = 11;

export const MARK_COLORS = {
  bounds: OVERLAY_COLORS.z,
  exclusion: OVERLAY_COLORS.x,
  link: OVERLAY_COLORS.prefab,
  agent: OVERLAY_COLORS.green,
};

interface Mark {
  readonly type: Schema;
  readonly color: string;
  readonly dashed?: boolean;
  lines(node: SceneNode, editor: Editor): Vector3[][];
}

function arcBetween(start: Vector3, end: Vector3): Vector3[] {
  const height = NavAgent.fields.jumpHeight.default;
  return Array.from({ length: ARC_STEPS + 1 }, (_, step) =>
    pointOnLink(start, end, step / ARC_STEPS, height),
  );
}

/** At the last point of a line, facing the eye. */
function arrowhead(line: readonly Vector3[], { tab: { camera } }: Editor): Vector3[] {
  const [before, tip] = line.slice(-2) as [Vector3, Vector3];
  const length = ARROW_PIXELS * camera.metresPerPixel(tip);
  const sight = camera.directionTo(tip);
  const back = before.clone().sub(tip).projectOnPlane(sight).setLength(length);
  const side = back
    .clone()
    .cross(sight)
    .setLength(length / 2);
  return [tip.clone().add(back).add(side), tip, tip.clone().add(back).sub(side)];
}

function goalOf(scene: Scene, node: SceneNode): Vector3 | undefined {
  const { goal, point, target } = valuesOn(node, NavAgent);
  return goal === "point" ? new Vector3(...point) : scene.node(target?.node ?? "")?.worldPosition();
}

function volumeMark(type: VolumeType, color: string): Mark {
  return { type, color, lines: (node) => linesOfBox(cornersOf(node, type)) };
}

const MARKS: readonly Mark[] = [
  volumeMark(NavBounds, MARK_COLORS.bounds),
  volumeMark(NavExclusion, MARK_COLORS.exclusion),
  {
    type: NavLink,
    color: MARK_COLORS.link,
    lines(node, editor) {
      const { start, end, twoWay } = linkOf(node);
      const arc = arcBetween(new Vector3(...start), new Vector3(...end));
      // The icon covers the start itself.
      const back = twoWay ? [arrowhead(arc.slice(ARC_STEPS / 4).reverse(), editor)] : [];
      return [arc, arrowhead(arc, editor), ...back];
    },
  },
  {
    type: NavAgent,
    color: MARK_COLORS.agent,
    dashed: true,
    lines(node, editor) {
      const goal = goalOf(editor.tab.scene, node);
      const line = goal && [node.worldPosition(), goal];
      return line ? [line, arrowhead(line, editor)] : [];
    },
  },
];

function paintProbe(
  { tab: { camera } }: Editor,
  painter: Painter,
  { from, to, path, isReached, summary }: Probed,
): void {
  const color = isReached ? OVERLAY_COLORS.amber : OVERLAY_COLORS.x;
  const line = (path?.points ?? []).flatMap((point, at, points) =>
    path?.links.includes(at) ? arcBetween(point, points[at + 1] as Vector3) : point,
  );
  paintWorldLine(painter, camera, line, { color, width: 3 });
  if (!isReached) paintWorldLine(painter, camera, [line.at(-1) ?? from, to], { color, dashed: true });
  const [start, goal] = [camera.toScreen(from), camera.toScreen(to)];
  for (const end of [start, goal]) if (end.inFront) painter.disc(end, 5, { color });
  if (goal.inFront) painter.label({ x: goal.x + 12, y: goal.y - 14 }, summary, color);
}

/** Marks what is selected and, while the navmesh is shown, all the rest faintly. */
export const navmeshOverlay: Overlay = {
  id: "navmesh",
  layer: 11,
  paint(editor, painter) {
    const { scene, selection, camera } = editor.tab;
    const showsAll = isNavmeshShown(editor);
    for (const { type, color, dashed = false, lines } of MARKS) {
      const nodes = scene.withComponent(type.name);
      const marked = new Set(selection.among(nodes, MOST_MARKED));
      for (const node of showsAll ? nodes : []) if (marked.add(node).size >= MOST_MARKED) break;
      for (const node of [...marked].filter(({ hidden }) => !hidden)) {
        const stroke = {
          color,
          dashed,
          ...(selection.has(node) ? { width: 2 } : { width: 1.5, opacity: 0.75 }),
        };
        for (const line of lines(node, editor)) paintWorldLine(painter, camera, line, stroke);
      }
    }
    const probed = editor.service(pathProbe).shown.value;
    if (probed) paintProbe(editor, painter, probed);
  },
};
