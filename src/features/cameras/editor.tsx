import { MathUtils, type Vector3 } from "three";
import {
  defineHandleProvider,
  defineVisualiser,
  fieldHandle,
  type Glyph,
  handleProviders,
  menuItems,
  nodeIcons,
  OVERLAY_COLORS,
  visualisers,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { Camera } from "./schema.ts";

const GLYPH: Glyph = {
  color: OVERLAY_COLORS.green,
  rows: [
    "++.++....",
    "++.++....",
    ".........",
    "######..#",
    "######.##",
    "#########",
    "######.##",
    "######..#",
  ],
};

const STROKE = { color: OVERLAY_COLORS.green, width: 1.5 };
const SHOWN_DEPTH = 2;
const SHOWN_ASPECT = 16 / 9;

const frustum = defineVisualiser(
  Camera,
  ({ projection, fov, height }, { origin, right, up, forward, line }) => {
    const halfHeightAt = (depth: number): number =>
      projection === "orthographic" ? height / 2 : depth * Math.tan(MathUtils.degToRad(fov / 2));
    const corner = (depth: number, x: number, y: number): Vector3 =>
      origin
        .clone()
        .addScaledVector(forward, depth)
        .addScaledVector(right, x * halfHeightAt(depth) * SHOWN_ASPECT)
        .addScaledVector(up, y * halfHeightAt(depth));
    const around = [
      [-1, 1],
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
    ] as const;
    for (const depth of [0, SHOWN_DEPTH])
      line(
        around.map(([x, y]) => corner(depth, x, y)),
        STROKE,
      );
    for (const [x, y] of around.slice(1)) line([corner(0, x, y), corner(SHOWN_DEPTH, x, y)], STROKE);
    // A roof shows which way is up.
    line([corner(SHOWN_DEPTH, -0.25, 1), corner(SHOWN_DEPTH, 0, 1.35), corner(SHOWN_DEPTH, 0.25, 1)], STROKE);
  },
);

/** On the frame's top edge, or on its side if the view looks down on the top. */
const openingHandle = defineHandleProvider(
  Camera,
  ({ projection, fov, height }, { origin, right, up, forward, camera }) => {
    const onTop = Math.abs(up.dot(camera.forward)) < 0.9;
    const [direction, stretch] = onTop ? [up, 1] : [right, SHOWN_ASPECT];
    const half =
      projection === "orthographic" ? height / 2 : SHOWN_DEPTH * Math.tan(MathUtils.degToRad(fov / 2));
    const position = origin
      .clone()
      .addScaledVector(forward, SHOWN_DEPTH)
      .addScaledVector(direction, half * stretch);
    const halfAfter = (distance: number): number => half + distance / stretch;
    if (projection === "orthographic") {
      return [
        fieldHandle(Camera, "height", {
          value: height,
          position,
          direction,
          valueAfter: (distance) => 2 * halfAfter(distance),
        }),
      ];
    }
    const valueAfter = (distance: number): number =>
      2 * MathUtils.radToDeg(Math.atan2(halfAfter(distance), SHOWN_DEPTH));
    return [fieldHandle(Camera, "fov", { value: fov, position, direction, quantity: "angle", valueAfter })];
  },
);

export const cameraEditor = definePlugin({
  id: "cameras/editor",
  requires: ["cameras/schema", "nodes/commands"],
  activate(context) {
    context.add(visualisers, frustum);
    context.add(handleProviders, openingHandle);
    context.add(nodeIcons, { component: Camera.name, glyph: GLYPH });
    context.add(
      menuItems,
      createMenuItem("4 camera", "camera", {
        name: "Camera",
        position: [0, 1.7, 0],
        components: { Camera: {} },
      }),
    );
  },
});
