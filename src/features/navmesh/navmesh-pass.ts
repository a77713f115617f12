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

function geometryOf(points: Float32Array): BufferGeometry {
  return new BufferGeometry().setAttribute("position", new BufferAttribute(points, 3));
}

class NavmeshRunner implements PassRunner {
  private readonly stage = Object.assign(new Stage(), { matrixWorldAutoUpdate: false });
  private readonly materials = {
    fill: createMaterial("#12b5e8", 0.42),
    seam: createMaterial("#0b4f75", 0.3),
    border: createMaterial("#063a5c", 0.95),
  };
  private readonly drawn = new Map<Tile, Group>();
  /** The grid that is wholly drawn. */
  private shown: BlockGrid | undefined;

  draw({ renderer, world, camera, target }: Parameters<PassRunner["draw"]>[0]): undefined {
    if (!this.catchUp(world.scene)) world.restyled.emit();
    renderer.setRenderTarget(target);
    renderer.render(this.stage, camera);
  }

  dispose(): void {
    for (const tile of this.drawn.keys()) this.remove(tile);
    for (const material of Object.values(this.materials)) material.dispose();
  }

  /** False if there is more to do at the next frame. */
  private catchUp(scene: Scene): boolean {
    const grid = valuesOn(navmeshNodeOf(scene), Navmesh).tiles;
    if (grid === this.shown) return true;
    this.shown = undefined;
    const { tiles, isLoading, unreadable } = storedTiles(scene.assets, grid);
    const wanted = new Set(tiles);
    for (const tile of this.drawn.keys()) if (!wanted.has(tile)) this.remove(tile);
    const deadline = performance.now() + BUILD_MILLISECONDS;
    for (const tile of tiles.filter((one) => !this.drawn.has(one))) {
      if (performance.now() > deadline) return false;
      this.add(tile);
    }
    if (!isLoading && unreadable.length === 0) this.shown = grid;
    return true;
  }

  private add(tile: Tile): void {
    const { triangles, seams, borders } = surfaceOf(tile);
    const { fill, seam, border } = this.materials;
    const group = new Group().add(
      new Mesh(geometryOf(triangles), fill),
      Object.assign(new LineSegments(geometryOf(seams), seam), { renderOrder: 1 }),
      Object.assign(new LineSegments(geometryOf(borders), border), { renderOrder: 2 }),
    );
    this.stage.add(group);
    this.drawn.set(tile, group);
  }

  private remove(tile: Tile): void {
    const group = this.drawn.get(tile) as Group;
    for (const child of group.children) (child as Mesh).geometry.dispose();
    this.stage.remove(group);
    this.drawn.delete(tile);
  }
}

/** Only the scene view asks for it, so no game, preview or thumbnail shows the navmesh. */
export const navmeshPass: RenderPass = {
  id: "navmesh",
  stage: "overlay",
  onRequest: true,
  create: () => new NavmeshRunner(),
};
