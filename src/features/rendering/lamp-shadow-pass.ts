import {
  Box3,
  type DepthTexture,
  LessEqualCompare,
  LinearFilter,
  MathUtils,
  PerspectiveCamera,
  Sphere,
  Vector3,
} from "three";
import { disposeAll } from "../../plugin/index.ts";
import {
  createDepthTarget,
  DEPTH_LOOK,
  type Frame,
  type Lamp,
  type PassRunner,
  type RenderPass,
  reachOf,
  type SurfaceLook,
} from "../../render/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { LAMP_SHADOW_GLSL, SHADOW_ATLAS } from "./lamp-shadow-shader.ts";
import { settingsOf } from "./settings.ts";
import { WorldWatch } from "./world-watch.ts";

const { side, rows, near, halfView } = SHADOW_ATLAS;
const SIDES = [0, 1, 2].flatMap((axis) =>
  [1, -1].map((sign) => ({
    forward: new Vector3().setComponent(axis, sign),
    up: axis === 1 ? new Vector3(0, 0, 1) : new Vector3(0, 1, 0),
  })),
);
/** From the middle of a cube's side to its corner, and a little more. */
const SIDE_DEGREES = 56;
/** How far the shadows of a lamp with no range reach. */
const UNLIMITED_METRES = 60;
/** After a larger edit, drawing again costs less than asking which lamps it touched. */
const MOST_NODES_CHECKED = 2000;

const CASTER_LOOK: SurfaceLook = {
  ...DEPTH_LOOK,
  shows: (material, object) => object.castShadow && DEPTH_LOOK.shows?.(material, object) !== false,
};

/** What one row of the atlas holds. */
interface Row {
  readonly id: string;
  readonly reach: Sphere;
  /** The nodes that were within reach, since one that leaves takes its shadow along. */
  readonly casters: ReadonlySet<SceneNode>;
  isStale: boolean;
}

function farOf({ description }: Lamp): number {
  return Math.max(("range" in description && description.range) || UNLIMITED_METRES, near * 2);
}

function castsShadows({ description }: Lamp): boolean {
  return description.kind !== "directional" && description.shadows;
}

function shinesOn({ description, direction }: Lamp, forward: Vector3): boolean {
  if (description.kind !== "spot") return true;
  return direction.angleTo(forward) * MathUtils.RAD2DEG < description.outerAngle + SIDE_DEGREES;
}

/** A lamp keeps its row, which is drawn again only when something within its reach has changed. */
class LampShadows implements PassRunner {
  private readonly atlas = createDepthTarget(side * 6, side * rows);
  readonly code = {
    key: "lamp shadows",
    uniforms: { lampShadowAtlas: { value: this.atlas.depthTexture } },
    declarations: LAMP_SHADOW_GLSL,
  };
  private readonly camera = new PerspectiveCamera(2 * Math.atan(halfView) * MathUtils.RAD2DEG, 1, near);
  private rows: (Row | undefined)[] = [];
  private isCompiled = false;
  private readonly watch = new WorldWatch((world) => {
    this.rows = [];
    this.isCompiled = false;
    return disposeAll(
      world.changed.subscribe((nodes) => this.follow(nodes)),
      world.recast.subscribe(() => this.follow(undefined)),
    );
  });

  constructor() {
    const depth = this.atlas.depthTexture as DepthTexture;
    depth.compareFunction = LessEqualCompare;
    depth.magFilter = depth.minFilter = LinearFilter;
    this.atlas.scissorTest = true;
  }

  wanted({ world, quality }: Frame): boolean {
    return quality.shadowedLamps > 0 && settingsOf(world).lampShadows;
  }

  draw(frame: Frame): undefined {
    const { world, lamps, quality } = frame;
    this.watch.follow(world);
    if (!this.isCompiled) this.compile(frame);
    const casting = lamps.shining.filter(castsShadows).slice(0, Math.min(quality.shadowedLamps, rows));
    for (const lamp of casting) {
      const row = this.rowFor(lamp, casting);
      if (this.rows[row]?.id !== lamp.id || this.rows[row].isStale) this.drawRow(frame, lamp, row);
      lamps.shade(lamp, [row, farOf(lamp)]);
    }
  }

  dispose(): void {
    this.watch.dispose();
    this.atlas.dispose();
  }

  /** Draws the casters onto no pixel, so that the first lamp finds their shaders and the atlas ready. */
  private compile({ renderer, camera, drawWorld }: Frame): void {
    this.atlas.scissor.set(0, 0, 0, 0);
    renderer.setRenderTarget(this.atlas);
    drawWorld(camera, CASTER_LOOK);
    this.isCompiled = true;
  }

  private follow(nodes: readonly SceneNode[] | undefined): void {
    const box = new Box3();
    for (const row of this.rows) {
      if (!row || row.isStale) continue;
      const touches = (node: SceneNode): boolean =>
        node.id === row.id || row.casters.has(node) || row.reach.intersectsBox(node.worldBounds(box));
      row.isStale = !nodes || nodes.length > MOST_NODES_CHECKED || nodes.some(touches);
    }
  }

  private rowFor({ id }: Lamp, casting: readonly Lamp[]): number {
    const held = this.rows.findIndex((row) => row?.id === id);
    if (held >= 0) return held;
    if (this.rows.length < rows) return this.rows.length;
    return this.rows.findIndex((row) => !casting.some((lamp) => lamp.id === row?.id));
  }

  private drawRow({ renderer, world, drawWorld }: Frame, lamp: Lamp, row: number): void {
    const { atlas, camera } = this;
    camera.far = farOf(lamp);
    camera.updateProjectionMatrix();
    camera.position.copy(lamp.position);
    for (const [column, { forward, up }] of SIDES.entries()) {
      atlas.scissor.copy(atlas.viewport.set(column * side, row * side, side, side));
      renderer.setRenderTarget(atlas);
      renderer.clear(false, true);
      if (!shinesOn(lamp, forward)) continue;
      camera.up.copy(up);
      camera.lookAt(forward.clone().add(lamp.position));
      camera.updateMatrixWorld();
      drawWorld(camera, CASTER_LOOK);
    }
    const reach = reachOf(lamp) ?? new Sphere(lamp.position, camera.far * 2);
    const casters = new Set(world.scene.spatial.search((bounds) => reach.intersectsBox(bounds)));
    this.rows[row] = { id: lamp.id, reach, casters, isStale: false };
  }
}

export const lampShadowPass: RenderPass = {
  id: "lamp-shadows",
  stage: "light",
  create: () => new LampShadows(),
};
