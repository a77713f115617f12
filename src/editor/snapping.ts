import type { Vector3 } from "three";
import { Cell } from "../plugin/index.ts";
import { nodesNearFrustum, raycast, type SceneNode, tidy, verticesInFrustum } from "../scene/index.ts";
import type { Editor } from "./editor.ts";
import { distanceBetween, type Modifiers, type Point, type PointerInput } from "./input-events.ts";

export const SNAP_TARGETS = ["grid", "vertex", "surface"] as const;

export interface SnapSettings {
  readonly enabled: boolean;
  /** What a move snaps to. Angles, scales and handles always go by their steps. */
  readonly target: (typeof SNAP_TARGETS)[number];
  /** On a surface, also turns what is moved so that its Y follows the normal. */
  readonly alignToNormal: boolean;
  /** At a vertex, it is the nearest vertex of what is moved that goes there, and not the pivot. */
  readonly fromVertex: boolean;
  /** Metres. */
  readonly grid: number;
  /** The grid's step in a 2D scene. */
  readonly pixels: number;
  /** Degrees. */
  readonly angle: number;
  readonly scale: number;
}

export type Quantity = "length" | "angle" | "scale";

const VERTEX_PIXELS = 24;
/** Of the vertices nearest the cursor, this many are tried before it is taken that all are hidden. */
const MOST_SIGHT_TESTS = 48;

/** The one place where tools snap, so that they all obey the same settings and keys. */
export class Snapping {
  readonly settings = new Cell<SnapSettings>({
    enabled: false,
    target: "grid",
    alignToNormal: false,
    fromVertex: false,
    grid: 0.5,
    pixels: 8,
    angle: 15,
    scale: 0.1,
  });

  constructor(private readonly editor: Editor) {}

  /** Holding Ctrl inverts the setting. */
  isOn({ mod }: Modifiers): boolean {
    return this.settings.value.enabled !== mod;
  }

  step(quantity: Quantity): number {
    const settings = this.settings.value;
    if (quantity !== "length") return settings[quantity];
    return this.editor.tab.scene.is2d ? settings.pixels : settings.grid;
  }

  round(quantity: Quantity, value: number): number {
    const step = this.step(quantity);
    return tidy(Math.round(value / step) * step);
  }

  /** The visible vertex nearest to a pixel, if there is one within reach. */
  vertexNear(at: Point, accept: (node: SceneNode) => boolean): Vector3 | undefined {
    const { scene, camera } = this.editor.tab;
    const corner = (offset: number): Point => ({ x: at.x + offset, y: at.y + offset });
    const frustum = camera.frustumOf({ min: corner(-VERTEX_PIXELS), max: corner(VERTEX_PIXELS) });
    const distinct = new Map<string, Vector3>();
    for (const node of nodesNearFrustum(scene, frustum).filter(accept)) {
      for (const vertex of verticesInFrustum(node, frustum)) distinct.set(vertex.toArray().join(), vertex);
    }
    const isInSight = (vertex: Vector3): boolean => {
      const blocker = raycast(scene, camera.rayAt(camera.toScreen(vertex)), accept);
      // The ray to a vertex grazes the faces around it, so they get a few pixels' worth of slack.
      return (
        scene.is2d ||
        !blocker ||
        camera.depthOf(blocker.point) > camera.depthOf(vertex) - camera.metresPerPixel(vertex) * 3
      );
    };
    return Array.from(distinct.values(), (vertex) => ({
      vertex,
      away: distanceBetween(camera.toScreen(vertex), at),
    }))
      .sort((a, b) =>
        Math.abs(a.away - b.away) > 1e-3
          ? a.away - b.away
          : camera.depthOf(a.vertex) - camera.depthOf(b.vertex),
      )
      .slice(0, MOST_SIGHT_TESTS)
      .find(({ vertex }) => isInSight(vertex))?.vertex;
  }

  /** Where something new lands under the pointer. Having no place to move from, it goes onto the grid itself. */
  landing(at: PointerInput, accept: (node: SceneNode) => boolean): Vector3 {
    const { point, normal } = this.editor.picker.surface("drop", at, accept);
    const { target } = this.settings.value;
    if (!this.isOn(at) || target === "surface") return point;
    if (target === "vertex") return this.vertexNear(at, accept) ?? point;
    const onGrid = point.clone().fromArray(point.toArray().map((length) => this.round("length", length)));
    if (!normal) return onGrid;
    // It slides along the surface to the grid's lines, and stays on the surface.
    const slopes = normal.toArray().map(Math.abs);
    const axis = slopes.indexOf(Math.max(...slopes));
    const height = onGrid.clone().sub(point).dot(normal) / normal.getComponent(axis);
    return onGrid.setComponent(axis, onGrid.getComponent(axis) - height);
  }

  /** Where the settings would put a point that is carried to a pixel. Undefined for the grid, or with no vertex near. */
  targetAt(
    at: Point,
    accept: (node: SceneNode) => boolean,
  ): { point: Vector3; normal?: Vector3 } | undefined {
    const { target, alignToNormal } = this.settings.value;
    if (target === "grid") return undefined;
    if (target === "vertex") {
      const point = this.vertexNear(at, accept);
      return point && { point };
    }
    const { point, normal } = this.editor.picker.surface("snap", at, accept);
    return alignToNormal ? { point, normal } : { point };
  }
}
