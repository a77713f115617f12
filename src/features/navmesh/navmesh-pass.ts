import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Group,
  LinearSRGBColorSpace,
  LineSegments,
  Mesh,
  ShaderMaterial,
  Scene as Stage,
} from "three";
import type { BlockGrid } from "../../document/index.ts";
import type { PassRunner, RenderPass } from "../../render/index.ts";
import type { Scene } from "../../scene/index.ts";
import { Navmesh, navmeshNodeOf, valuesOn } from "./schema.ts";
import { storedTiles, type Tile } from "./tile.ts";
import { surfaceOf } from "./tile-surface.ts";

// The mesh only roughly follows the ground. Drawing it nearer along the line of sight lifts it out, and moves no pixel.
const VERTEX_SHADER = /* glsl */ `
  void main() {
    vec3 seen = (modelViewMatrix * vec4(position, 1.0)).xyz;
    vec3 towardsEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-seen);
    float lift = min(0.4 + length(seen) * 0.002, length(seen) * 0.5);
    gl_Position = projectionMatrix * vec4(seen + towardsEye * lift, 1.0);
  }
`;

const FRAGMENT_SHADER = /* glsl */ `
  uniform vec3 tint;
  uniform float alpha;
  void main() { gl_FragColor = vec4(tint, alpha); }
`;

/** Making a tile's geometry takes a moment, so a large navmesh comes in over several frames. */
const BUILD_MILLISECONDS = 30;
/** Squares of this many tiles across are drawn as one, or a landscape would take thousands of draw calls. */
const PATCH_TILES = 4;

function createMaterial(color: string, alpha: number): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { tint: { value: new Color().setStyle(color, LinearSRGBColorSpace) }, alpha: { value: alpha } },
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    side: DoubleSide,
    forceSinglePass: true,
    transparent: true,
    depthWrite: false,
  });
}

function geometryOf(lists: readonly Float32Array[]): BufferGeometry {
  const points = new Float32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let at = 0;
  for (const list of lists) {
    points.set(list, at);
    at += list.length;
  }
  return new BufferGeometry().setAttribute("position", new BufferAttribute(points, 3));
}

function inPatches(tiles: readonly Tile[]): Map<string, Tile[]> {
  const patches = new Map<string, Tile[]>();
  for (const tile of tiles) {
    const key = [tile.column, tile.row].map((index) => Math.floor(index / PATCH_TILES)).join();
    patches.set(key, [...(patches.get(key) ?? []), tile]);
  }
  return patches;
}

class NavmeshRunner implements PassRunner {
  private readonly stage = Object.assign(new Stage(), { matrixWorldAutoUpdate: false });
  private readonly materials = {
    fill: createMaterial("#12b5e8", 0.42),
    seam: createMaterial("#0b4f75", 0.3),
    border: createMaterial("#063a5c", 0.95),
  };
  private readonly drawn = new Map<string, { readonly tiles: readonly Tile[]; readonly group: Group }>();
  /** The grid that is wholly drawn. */
  private shown: BlockGrid | undefined;

  draw({ renderer, world, camera, target, drawAgain }: Parameters<PassRunner["draw"]>[0]): undefined {
    if (!this.catchUp(world.scene)) drawAgain();
    renderer.setRenderTarget(target);
    renderer.render(this.stage, camera);
  }

  dispose(): void {
    for (const key of this.drawn.keys()) this.remove(key);
    for (const material of Object.values(this.materials)) material.dispose();
  }

  /** False if there is more to do at the next frame. */
  private catchUp(scene: Scene): boolean {
    const grid = valuesOn(navmeshNodeOf(scene), Navmesh).tiles;
    if (grid === this.shown) return true;
    this.shown = undefined;
    const { tiles, isLoading, unreadable } = storedTiles(scene.assets, grid);
    const wanted = inPatches(tiles);
    for (const [key, patch] of this.drawn) {
      const now = wanted.get(key) ?? [];
      if (now.length !== patch.tiles.length || now.some((tile, at) => tile !== patch.tiles[at]))
        this.remove(key);
    }
    const deadline = performance.now() + BUILD_MILLISECONDS;
    for (const [key, patch] of wanted) {
      if (this.drawn.has(key)) continue;
      this.add(key, patch);
      if (performance.now() > deadline) return false;
    }
    if (!isLoading && unreadable.length === 0) this.shown = grid;
    return true;
  }

  private add(key: string, tiles: readonly Tile[]): void {
    const surfaces = tiles.map(surfaceOf);
    const joined = (part: "triangles" | "seams" | "borders"): BufferGeometry =>
      geometryOf(surfaces.map((surface) => surface[part]));
    const { fill, seam, border } = this.materials;
    const group = new Group().add(
      new Mesh(joined("triangles"), fill),
      Object.assign(new LineSegments(joined("seams"), seam), { renderOrder: 1 }),
      Object.assign(new LineSegments(joined("borders"), border), { renderOrder: 2 }),
    );
    this.stage.add(group);
    this.drawn.set(key, { tiles, group });
  }

  private remove(key: string): void {
    const group = this.drawn.get(key)?.group;
    for (const child of group?.children ?? []) (child as Mesh).geometry.dispose();
    group?.removeFromParent();
    this.drawn.delete(key);
  }
}

/** Only the scene view asks for it, so no game, preview or thumbnail shows the navmesh. */
export const navmeshPass: RenderPass = {
  id: "navmesh",
  stage: "overlay",
  onRequest: true,
  create: () => new NavmeshRunner(),
};
