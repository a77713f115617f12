import {
  Box3,
  Color,
  DoubleSide,
  EdgesGeometry,
  Frustum,
  Group,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  ShaderMaterial,
  ShadowMaterial,
  Scene as Stage,
} from "three";
import type { Dispose } from "../../plugin/index.ts";
import type { Frame, PassRunner, RenderPass, SurfaceLook, World } from "../../render/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { colliderDataOf } from "./collider-data.ts";
import { colliderGeometry } from "./collider-geometry.ts";
import { Collider } from "./schema.ts";

const COLORS = { static: "#5fae63", dynamic: "#f0a93c", kinematic: "#5b8fe8", trigger: "#2fe0e6" };
type Kind = keyof typeof COLORS;

/** Each is an object of its own, so a large level shows those nearest to what is looked at. */
const MOST_NODES = 2000;
/** A finer mesh, such as a terrain, would be black with edges. */
const MOST_EDGED_CORNERS = 30_000;
const BUILD_MILLISECONDS = 30;

function createFill(kind: Kind): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { tint: { value: new Color(COLORS[kind]) } },
    vertexShader: /* glsl */ `
      varying vec3 vSeen;
      void main() {
        vSeen = (modelViewMatrix * vec4(position, 1.0)).xyz;
        gl_Position = projectionMatrix * vec4(vSeen, 1.0);
      }
    `,
    fragmentShader: /* glsl */ `
      uniform vec3 tint;
      varying vec3 vSeen;
      void main() {
        float facing = dot(normalize(cross(dFdx(vSeen), dFdy(vSeen))), normalize(vec3(0.3, 0.7, 0.65)));
        gl_FragColor = vec4(tint * (0.55 + 0.45 * facing), ${kind === "trigger" ? "0.25" : "1.0"});
        #include <colorspace_fragment>
      }
    `,
    side: DoubleSide,
    forceSinglePass: true,
    transparent: kind === "trigger",
    depthWrite: kind !== "trigger",
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
}

/** Draws what physics would collide with, from the same data that a game's own physics gets. */
class ColliderView implements PassRunner {
  private readonly stage = Object.assign(new Stage(), { matrixWorldAutoUpdate: false });
  private readonly fills = new Map((Object.keys(COLORS) as Kind[]).map((kind) => [kind, createFill(kind)]));
  private readonly edges = new LineBasicMaterial({ color: "#10141c", toneMapped: false });
  private readonly drawn = new Map<SceneNode, Group>();
  private followed: { readonly world: World; readonly stop: Dispose } | undefined;

  draw(frame: Frame): undefined {
    const { renderer, world, camera, target, drawAgain } = frame;
    if (world.flat) return;
    this.follow(world);
    const wanted = this.nearest(frame);
    this.forget([...this.drawn.keys()].filter((node) => !wanted.has(node)));
    const deadline = performance.now() + BUILD_MILLISECONDS;
    for (const node of wanted) {
      if (this.drawn.has(node)) continue;
      this.add(world, node);
      if (performance.now() < deadline) continue;
      drawAgain();
      break;
    }
    renderer.setRenderTarget(target);
    renderer.render(this.stage, camera);
  }

  dispose(): void {
    this.followed?.stop();
    this.forget(undefined);
    for (const material of [...this.fills.values(), this.edges]) material.dispose();
  }

  private follow(world: World): void {
    if (world === this.followed?.world) return;
    this.followed?.stop();
    this.forget(undefined);
    // A body's or a collider's settings hold for the nodes below it too.
    const withParts = (nodes: readonly SceneNode[]): boolean =>
      nodes.some((node) => node.children.length > 0);
    const stop = world.changed.subscribe((nodes) =>
      this.forget(nodes && !withParts(nodes) ? nodes : undefined),
    );
    this.followed = { world, stop };
  }

  private nearest({ world: { scene }, camera, focus }: Frame): Set<SceneNode> {
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const box = new Box3();
    const seen = new Set([
      ...scene.spatial.search((bounds) => frustum.intersectsBox(bounds)),
      ...scene.withComponent(Collider.name),
    ]);
    if (seen.size <= MOST_NODES) return seen;
    const away = (node: SceneNode): number =>
      node.worldBounds(box).expandByPoint(node.worldPosition()).distanceToPoint(focus.target);
    const sorted = [...seen].map((node) => ({ node, away: away(node) })).sort((a, b) => a.away - b.away);
    return new Set(sorted.slice(0, MOST_NODES).map(({ node }) => node));
  }

  private add({ scene }: World, node: SceneNode): void {
    const group = new Group();
    const colliders = colliderDataOf(scene, [node]);
    const [first] = colliders;
    if (first) {
      const geometry = colliderGeometry(colliders);
      group.add(new Mesh(geometry, this.fills.get(first.trigger ? "trigger" : first.motion)));
      if (geometry.getAttribute("position").count <= MOST_EDGED_CORNERS)
        group.add(new LineSegments(new EdgesGeometry(geometry), this.edges));
    }
    this.stage.add(group);
    this.drawn.set(node, group);
  }

  private forget(nodes: readonly SceneNode[] | undefined): void {
    for (const node of nodes ?? [...this.drawn.keys()]) {
      const group = this.drawn.get(node);
      for (const child of group?.children ?? []) (child as Mesh).geometry.dispose();
      group?.removeFromParent();
      this.drawn.delete(node);
    }
  }
}

export const colliderPass: RenderPass = {
  id: "colliders",
  stage: "post",
  onRequest: true,
  create: () => new ColliderView(),
};

/** Leaves the sky and the grid, so that whatever has no collider is plainly missing. */
export const BACKDROP_ALONE: SurfaceLook = {
  key: "backdrop",
  shows: (material) => !material.depthTest && !(material instanceof ShadowMaterial),
  changes: () => false,
  patch: () => undefined,
};
