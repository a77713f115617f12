import {
  CLICK_PIXELS,
  defineService,
  distanceBetween,
  type Gesture,
  type HandlePoint,
  OVERLAY_COLORS,
  type Overlay,
  type Point,
  type PointerHandler,
} from "../../editor/index.ts";
import { Cell, Signal } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { gizmoHandler } from "../gizmo/editor.tsx";
import { jointAt, PICK_PIXELS, type ShownJoint, shownJoints } from "./shown-joints.ts";

const hoveredJoint = defineService((editor) => {
  const joint = new Cell<SceneNode | undefined>(undefined);
  joint.subscribe(editor.viewport.requestFrame);
  return joint;
});

function ring({ x, y }: Point, radius: number, steps: number): Point[] {
  return Array.from({ length: steps }, (_, step) => {
    const angle = (step / steps) * 2 * Math.PI;
    return { x: x + Math.cos(angle) * radius, y: y + Math.sin(angle) * radius };
  });
}

/** Its middle, or else a spot within its reach that no nearer joint covers. */
function gripOf(joints: readonly ShownJoint[], joint: ShownJoint): HandlePoint[] {
  const spots = [joint.at, ...ring(joint.at, PICK_PIXELS - 1.5, 12)];
  const spot = spots.find((one) => jointAt(joints, one) === joint);
  return spot ? [{ id: `joint.${joint.node.label}`, x: spot.x, y: spot.y }] : [];
}

export const rigOverlay: Overlay = {
  id: "rigs",
  layer: 40,
  paint(editor, painter) {
    const joints = shownJoints(editor);
    if (joints.length === 0) return;
    const places = new Map(joints.map(({ node, at }) => [node, at]));
    const sticks = joints.flatMap(({ node, at }) => {
      const above = node.parent && places.get(node.parent);
      return above ? [[above, at]] : [];
    });
    painter.segments(sticks, { color: OVERLAY_COLORS.text, width: 1.5, opacity: 0.85 });
    const hovered = editor.service(hoveredJoint).value;
    for (const { node, at } of joints) {
      const isSelected = editor.tab.selection.has(node);
      painter.disc(at, node === hovered ? 4.5 : 3, {
        color: isSelected ? OVERLAY_COLORS.amber : OVERLAY_COLORS.text,
      });
      if (isSelected) painter.line(ring(at, 9, 24), { color: OVERLAY_COLORS.amber, width: 2, closed: true });
    }
    const named = hovered && places.get(hovered);
    if (named) painter.label({ x: named.x + 12, y: named.y }, hovered.label, OVERLAY_COLORS.text);
  },
  handles(editor) {
    const joints = shownJoints(editor);
    return joints.flatMap((joint) => gripOf(joints, joint));
  },
};

/** A click on a joint chooses it. A gizmo's handles lie all over a rig, so a drag from there is still the gizmo's. */
export const jointHandler: PointerHandler = {
  id: "joints",
  layer: "handles",
  hover(editor, input) {
    editor.service(hoveredJoint).set(input && jointAt(shownJoints(editor), input)?.node);
    return false;
  },
  press(editor, press) {
    const joint = press.button === "left" ? jointAt(shownJoints(editor), press)?.node : undefined;
    if (!joint || editor.tab.scene.isLocked(joint)) return undefined;
    return clickOrDrag(
      press,
      () => gizmoHandler.press?.(editor, press),
      ({ shift, mod }) => {
        if (shift || mod) editor.tab.selection.toggle(joint);
        else editor.tab.selection.set([joint]);
      },
    );
  },
};

function clickOrDrag(
  press: Point,
  begin: () => Gesture | undefined,
  click: Gesture["release"] & object,
): Gesture {
  let drag: Gesture | undefined;
  const interrupted = new Signal();
  return {
    interrupted,
    get hints() {
      return drag?.hints;
    },
    move(input) {
      if (!drag && distanceBetween(input, press) >= CLICK_PIXELS) {
        drag = begin();
        drag?.interrupted?.subscribe(() => interrupted.emit());
      }
      drag?.move?.(input);
    },
    release: (input) => (drag ? drag.release?.(input) : click(input)),
    cancel: () => drag?.cancel(),
    keyDown: (input) => drag?.keyDown?.(input) ?? false,
    keyUp: (input) => drag?.keyUp?.(input),
  };
}
