import { MathUtils, Vector3 } from "three";
import { circlePoints, OVERLAY_COLORS, type Overlay, paintWorldLine } from "../../editor/index.ts";
import type { Track } from "./effect.ts";
import { emitterMatrix, extentOf } from "./motion.ts";
import { particlesOf, planOfNode } from "./plan.ts";
import { rehearser } from "./rehearser.ts";

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)] as const;
/** How far a cone's sides are drawn, in metres. */
const CONE_SIDE = 0.6;

function coneLines(radius: number, degrees: number): Vector3[][] {
  const angle = MathUtils.degToRad(degrees);
  const [rim, height] = [radius + Math.sin(angle) * CONE_SIDE, Math.cos(angle) * CONE_SIDE];
  const sides = [AXES[0], AXES[2]].flatMap((axis) =>
    [-1, 1].map((side) => [
      axis.clone().multiplyScalar(side * radius),
      axis
        .clone()
        .multiplyScalar(side * rim)
        .setY(height),
    ]),
  );
  return [
    circlePoints(new Vector3(), AXES[1], radius),
    circlePoints(new Vector3(0, height, 0), AXES[1], rim),
    ...sides,
  ];
}

function boxLines(size: Vector3): Vector3[][] {
  const corner = (bits: number): Vector3 =>
    new Vector3(bits & 1, (bits >> 1) & 1, bits >> 2).subScalar(0.5).multiply(size);
  return [0, 1, 2, 3, 4, 5, 6].flatMap((from) =>
    [1, 2, 4].filter((bit) => !(from & bit)).map((bit) => [corner(from), corner(from | bit)]),
  );
}

function linesOf(emitter: Track["emitter"]): Vector3[][] {
  if (emitter.type === "cone") return coneLines(emitter.radius, emitter.angle);
  if (emitter.type === "point") return coneLines(0, emitter.spread);
  if (emitter.type === "sphere") return AXES.map((axis) => circlePoints(new Vector3(), axis, emitter.radius));
  return boxLines(extentOf(emitter));
}

/** Outlines where the particles of the timeline's chosen track are born. */
export const emitterOverlay: Overlay = {
  id: "particle-emitter",
  layer: 5,
  paint(editor, painter) {
    const { lead, outlined, outlines } = editor.service(rehearser);
    const { scene, camera } = editor.tab;
    const node = outlines.value ? lead.value : undefined;
    const track =
      node && outlined.value !== undefined && planOfNode(scene, node)?.effect.tracks[outlined.value];
    if (!node || !track) return;
    const scale = new Vector3().setScalar(scene.is2d ? particlesOf(node).pixelsPerMetre : 1);
    const matrix = node.worldMatrix().scale(scale).multiply(emitterMatrix(track));
    for (const line of linesOf(track.emitter)) {
      const points = line.map((point) => point.applyMatrix4(matrix));
      paintWorldLine(painter, camera, points, { color: OVERLAY_COLORS.clay, width: 1, opacity: 0.9 });
    }
  },
};
