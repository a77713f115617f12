import { MathUtils, Plane, Ray, Vector3 } from "three";
import type { JsonObject, Schema, Vec3 } from "../../document/index.ts";
import { defineService, type Editor, type PointerInput, type SceneEdit } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import { raycast, type Scene, type SceneNode, SiblingNames, tidy } from "../../scene/index.ts";
import { pathProbe } from "./path-probe.ts";
import { NavAgent, NavBounds, NavExclusion, NavLink, type VolumeType } from "./schema.ts";
import type { Span } from "./span-gesture.ts";

export interface NavmeshTool {
  readonly id: string;
  readonly title: string;
  readonly icon: string;
  /** What the left button does. */
  readonly hint: string;
  /** What it is for. */
  readonly note: string;
  begin(editor: Editor, start: Vector3, input: PointerInput): Span;
}

/** What the Create menu and the tool give an agent: a figure, and a body with which it pushes things. */
export const AGENT_COMPONENTS = {
  [NavAgent.name]: {},
  Shape: { kind: "capsule", size: [0.7, 1.8, 0.7] },
  RigidBody: { type: "kinematic" },
};

/** In metres. */
const LEAST_SIDE = 0.1;
/** Along each side of a rectangle. */
const SAMPLES = 9;

function rounded(point: Vector3): Vec3 {
  const [x, y, z] = point.toArray().map((part) => tidy(Math.round(part * 1000) / 1000));
  return [x as number, y as number, z as number];
}

/** Adds and selects a node. The caller's `reach` shapes it, and all is one undo step. */
function making(
  editor: Editor,
  { title }: Schema,
  position: Vector3,
  components: Record<string, JsonObject>,
): { edit: SceneEdit; id: string; span: Pick<Span, "finish" | "cancel" | "interrupted" | "making"> } {
  const name = new SiblingNames(editor.tab.scene.root).claim(title);
  const edit = editor.beginEdit(`Add ${name}`);
  const id = edit.add({ name, position: rounded(position), components });
  edit.select([id]);
  return {
    edit,
    id,
    span: { finish: edit.commit, cancel: edit.cancel, interrupted: edit.closed, making: id },
  };
}

/** The heights of one node's surface, at points spread over a rectangle. */
function heightsOver(scene: Scene, ground: SceneNode, start: Vector3, end: Vector3): number[] {
  const top = ground.worldBounds().max.y + 1;
  return Array.from({ length: SAMPLES ** 2 }, (_, sample) => {
    const x = MathUtils.lerp(start.x, end.x, (sample % SAMPLES) / (SAMPLES - 1));
    const z = MathUtils.lerp(start.z, end.z, Math.floor(sample / SAMPLES) / (SAMPLES - 1));
    const ray = new Ray(new Vector3(x, top, z), new Vector3(0, -1, 0));
    return raycast(scene, ray, (node) => node === ground)?.point.y ?? start.y;
  });
}

/**
 * A rectangle on the level of the first point, which reaches `below` and `above` that. One that is begun on a terrain
 * takes in its hills and valleys.
 */
function volumeSpan(type: VolumeType, below: number, above: number): NavmeshTool["begin"] {
  return (editor, pressed, press) => {
    const { snapping } = editor;
    const snapped = (point: Vector3, input: PointerInput): Vector3 =>
      snapping.isOn(input)
        ? point.setX(snapping.round("length", point.x)).setZ(snapping.round("length", point.z))
        : point;
    const start = snapped(pressed, press);
    const level = new Plane(new Vector3(0, 1, 0), -start.y);
    const { edit, id, span } = making(editor, type, start, { [type.name]: {} });
    const under = editor.picker.pick("drop", press)?.source;
    const reach = (end: Vector3): void => {
      const heights = under?.parts[0]?.bulk ? heightsOver(editor.tab.scene, under, start, end) : [start.y];
      const [bottom, top] = [Math.min(...heights) - below, Math.max(...heights) + above];
      const size = new Vector3(Math.abs(end.x - start.x), top - bottom, Math.abs(end.z - start.z));
      edit.set(id, "position", rounded(start.clone().lerp(end, 0.5).setY(bottom)));
      edit.set(id, `components.${type.name}.size`, rounded(size.clampScalar(LEAST_SIDE, 1e5)));
    };
    reach(start);
    return {
      ...span,
      hints: [{ button: "left", text: "Set the opposite corner" }],
      reach,
      pointAt(input) {
        const point = editor.tab.camera.rayAt(input).intersectPlane(level, new Vector3());
        return point ? snapped(point, input) : undefined;
      },
    };
  };
}

const path: NavmeshTool = {
  id: "path",
  title: "Path",
  icon: "nav-path",
  hint: "Test a path: click its start",
  note: "Click two points to see the way between them.",
  begin(editor, start) {
    const probe = editor.service(pathProbe);
    probe.aim(start, start);
    return {
      hints: [{ button: "left", text: "Set the goal" }],
      reach: (goal) => probe.aim(start, goal),
      finish: () => undefined,
      cancel: () => probe.clear(),
    };
  },
};

const bounds: NavmeshTool = {
  id: "bounds",
  title: "Bounds",
  icon: "nav-bounds",
  hint: "Draw bounds",
  note: "Drag a rectangle. Once there are bounds, only what is inside them is baked.",
  begin: volumeSpan(NavBounds, 5, 10),
};

const exclusion: NavmeshTool = {
  id: "exclusion",
  title: "Exclusion",
  icon: "nav-exclusion",
  hint: "Draw an exclusion",
  note: "Drag a rectangle that agents must keep out of.",
  begin: volumeSpan(NavExclusion, 0.5, 2),
};

const link: NavmeshTool = {
  id: "link",
  title: "Link",
  icon: "nav-link",
  hint: "Add a link: click its start",
  note: "Click both ends of a jump, a drop or a ladder.",
  begin(editor, start) {
    const { edit, id, span } = making(editor, NavLink, start, { [NavLink.name]: { end: [0, 0, 0] } });
    return {
      ...span,
      hints: [{ button: "left", text: "Set its end" }],
      reach: (end) => edit.set(id, `components.${NavLink.name}.end`, rounded(end.sub(start))),
    };
  },
};

const agent: NavmeshTool = {
  id: "agent",
  title: "Agent",
  icon: "nav-agent",
  hint: "Add an agent: click where it stands",
  note: "Click where an agent stands, and then its goal. It walks there in Simulate and Play.",
  begin(editor, start) {
    const components = { ...AGENT_COMPONENTS, [NavAgent.name]: { goal: "point", point: rounded(start) } };
    const { edit, id, span } = making(editor, NavAgent, start, components);
    const probe = editor.service(pathProbe);
    return {
      ...span,
      hints: [{ button: "left", text: "Set its goal" }],
      reach(goal) {
        edit.set(id, `components.${NavAgent.name}.point`, rounded(goal));
        probe.aim(start, goal);
      },
      cancel() {
        span.cancel();
        probe.clear();
      },
    };
  },
};

/** In the order of their digits. */
export const TOOLS: readonly NavmeshTool[] = [path, bounds, exclusion, link, agent];

export const chosenTool = defineService((editor) => {
  const tool = new Cell(path);
  tool.subscribe(() => editor.commandStateChanged.emit());
  return tool;
});
