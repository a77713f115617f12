import { z } from "zod";
import {
  defineCommand,
  type Editor,
  needsSelection,
  outlineOf,
  type ViewCamera,
} from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type SceneNode, subtreeBounds, topmost } from "../../scene/index.ts";
import { easing } from "./easing.ts";

const QUARTER = Math.PI / 2;

/** By the side from which the scene is seen. */
const AXIS_VIEWS = {
  front: { yaw: 0, pitch: 0 },
  back: { yaw: Math.PI, pitch: 0 },
  right: { yaw: QUARTER, pitch: 0 },
  left: { yaw: -QUARTER, pitch: 0 },
  top: { yaw: 0, pitch: -QUARTER },
  bottom: { yaw: 0, pitch: QUARTER },
} as const;

export type Side = keyof typeof AXIS_VIEWS;
export const SIDES = Object.keys(AXIS_VIEWS) as [Side, ...Side[]];

/** The axis view that the camera is in, if any. */
export function sideOf({ pose }: ViewCamera): Side | undefined {
  return SIDES.find((side) => AXIS_VIEWS[side].yaw === pose.yaw && AXIS_VIEWS[side].pitch === pose.pitch);
}

function frame(editor: Editor, nodes: readonly SceneNode[]): void {
  const bounds = subtreeBounds(topmost(nodes));
  for (const node of nodes) {
    if (node.parts.length === 0 && node.children.length === 0)
      for (const point of outlineOf(editor, node)) bounds.expandByPoint(point);
  }
  if (!bounds.isEmpty()) editor.service(easing).start(editor.tab.camera.framing(bounds));
}

export const frameSelection = defineCommand({
  id: "view.frame",
  title: "Frame Selection",
  disabled: needsSelection,
  run: ({ editor, tab }) => frame(editor, tab.selection.nodes),
});

export const frameAll = defineCommand({
  id: "view.frameAll",
  title: "Frame All",
  disabled: ({ tab }) => (tab.scene.nodes.size === 0 ? "The scene is empty" : undefined),
  run: ({ editor, tab }) => frame(editor, tab.scene.root.children),
});

const NEVER_TURNS = "A 2D scene is always seen flat, from the front";

function needs3d({ tab }: Editor): string | undefined {
  return tab.camera.flat ? NEVER_TURNS : undefined;
}

export const axisView = defineCommand({
  id: "view.axis",
  title: "View Along Axis",
  args: z.strictObject({ side: z.enum(SIDES) }),
  disabled: needs3d,
  checked: ({ tab }, { side }) => sideOf(tab.camera) === side,
  run({ editor, tab: { camera } }, { side }) {
    if (camera.flat) throw new UserError(`${NEVER_TURNS}.`);
    const projection = camera.pose.projection === "orthographic" ? "orthographic" : "axis";
    editor.service(easing).start({ ...AXIS_VIEWS[side], projection });
  },
});

export const setProjection = defineCommand({
  id: "view.projection",
  title: "Toggle Orthographic",
  args: z.strictObject({ projection: z.enum(["perspective", "orthographic"]).optional() }),
  disabled: needs3d,
  checked: ({ tab }, { projection = "orthographic" }) =>
    tab.camera.isOrthographic === (projection === "orthographic"),
  run({ tab: { camera } }, { projection }) {
    if (camera.flat) throw new UserError(`${NEVER_TURNS}.`);
    camera.set({ projection: projection ?? (camera.isOrthographic ? "perspective" : "orthographic") });
  },
});
