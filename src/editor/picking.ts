import { Plane, Vector3 } from "three";
import { Signal } from "../plugin/index.ts";
import { raycast, raycastAll, type SceneNode } from "../scene/index.ts";
import type { Editor } from "./editor.ts";
import type { Point } from "./input-events.ts";
import { ICON_PIXELS, visibleIcons } from "./node-icons.ts";

export type PickPurpose = "select" | "hover" | "context-menu" | "drop" | "snap";

export interface PickHit {
  /** What the person means: an instance, and not the part of it that was hit. */
  readonly node: SceneNode;
  /** The node whose geometry or icon was hit. */
  readonly source: SceneNode;
  readonly point: Vector3;
  readonly normal: Vector3;
}

/** One question about what is under the pointer. `hit` is undefined for a miss. */
export interface Pick {
  readonly purpose: PickPurpose;
  readonly at: Point;
  readonly hit: PickHit | undefined;
}

type Accept = (node: SceneNode) => boolean;

const UP = new Vector3(0, 1, 0);

/**
 * Picking is ray casting with an intent. The intent decides what counts: a click passes through a locked
 * floor, but a dropped model lands on it. A pick only reports, and acting on it is the asker's business.
 */
export class Picker {
  /** Fires for every pick, hit or miss. Rays that scripts cast for themselves never come through here. */
  readonly picked = new Signal<Pick>();

  constructor(private readonly editor: Editor) {}

  /** The node that choosing `picked` means, or undefined if it is locked or outside the open scopes. */
  choosable(picked: SceneNode): SceneNode | undefined {
    const { scene, scopes } = this.editor.tab;
    let source = picked;
    // What a script has spawned is not the person's to edit, so it stands for the node that it is in.
    while (scene.isLive && !scene.authoredRecord(source.id)) {
      if (!source.parent?.parent) return undefined;
      source = source.parent;
    }
    if (scene.isLocked(source) || !scopes.allows(source)) return undefined;
    const owner = scene.ownerOf(source);
    // A scope that is open on an instance, or within one, is a wish to work on its insides.
    const root = scopes.rootOf(source);
    return root && scene.ownerOf(root) === owner ? source : owner;
  }

  /** The first thing under a point. Choosing takes an icon before geometry, and placing takes only geometry. */
  pick(purpose: PickPurpose, at: Point, accept: Accept = () => true): PickHit | undefined {
    const { scene, camera } = this.editor.tab;
    const choosing = purpose !== "drop" && purpose !== "snap";
    const counts = (node: SceneNode): boolean =>
      accept(node) && (!choosing || this.choosable(node) !== undefined);
    const found =
      (choosing ? this.iconsAt(at, counts)[0] : undefined) ?? raycast(scene, camera.rayAt(at), counts);
    const hit = found && this.toHit(found);
    this.picked.emit({ purpose, at, hit });
    return hit;
  }

  /** Every node that could be chosen at a point, in the order in which a click would take them. */
  all(at: Point): PickHit[] {
    const { scene, camera } = this.editor.tab;
    const counts = (node: SceneNode): boolean => this.choosable(node) !== undefined;
    const hits = [...this.iconsAt(at, counts), ...raycastAll(scene, camera.rayAt(at), counts)].map((found) =>
      this.toHit(found),
    );
    return hits.filter((hit, index) => hits.findIndex((other) => other.node === hit.node) === index);
  }

  /** Where something put under a point lands: on geometry, else on the ground, else in the air, which has no normal. */
  surface(purpose: "drop" | "snap", at: Point, accept?: Accept): { point: Vector3; normal?: Vector3 } {
    const { scene, camera } = this.editor.tab;
    const hit = this.pick(purpose, at, accept);
    if (scene.is2d) return { point: camera.fromScreen(at, camera.pose.distance).setZ(0) };
    if (hit) return hit;
    const ray = camera.rayAt(at);
    const { distance } = camera.pose;
    const ground =
      Math.abs(ray.direction.y) > 1e-6 ? ray.intersectPlane(new Plane(UP, 0), new Vector3()) : null;
    // Towards the horizon the ground is so far off that whatever landed there would be lost.
    const near = ground && Math.abs(camera.depthOf(ground)) < Math.max(distance * 10, 100);
    return near ? { point: ground, normal: UP.clone() } : { point: camera.fromScreen(at, distance) };
  }

  private toHit({ node, point, normal }: Omit<PickHit, "source">): PickHit {
    return { node: this.choosable(node) ?? this.editor.tab.scene.ownerOf(node), source: node, point, normal };
  }

  private iconsAt({ x, y }: Point, counts: Accept): Omit<PickHit, "source">[] {
    const normal = this.editor.tab.camera.forward.clone().negate();
    return visibleIcons(this.editor)
      .filter(
        ({ node, at }) => Math.max(Math.abs(at.x - x), Math.abs(at.y - y)) <= ICON_PIXELS / 2 && counts(node),
      )
      .map(({ node }) => ({ node, point: node.worldPosition(), normal }))
      .reverse();
  }
}
