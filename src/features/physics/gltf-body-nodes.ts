// Godot's physics wants bodies and shapes with no scale in the world, and makes one thing of each glTF node: a
// body, or else a mesh, a light or a camera. So a body often needs a node of its own beside what is drawn.
import { type Node, PropertyType, type Scene } from "@gltf-transform/core";
import { Matrix4 } from "three";
import { type GltfOutput, type Trs, trsOf } from "../../project/index.ts";
import { nearlyEqual } from "./placement.ts";

const IDENTITY = new Matrix4();

export function setTrs(node: Node, { translation, rotation, scale }: Trs): Node {
  return node.setTranslation(translation).setRotation(rotation).setScale(scale);
}

/** Whether a clip moves it, which sets its transform within the parent that it had. */
function isAnimated(node: Node): boolean {
  return node.listParents().some(({ propertyType }) => propertyType === PropertyType.ANIMATION_CHANNEL);
}

/** Places nodes at unscaled places in the world, while all that is drawn stays where it is. */
export class BodyNodes {
  private readonly scene: Scene;
  /** The bodies that took the place of a node among its siblings, and those siblings as they were. */
  private readonly standIns = new Map<Node, Node>();
  private readonly orders = new Map<Node | Scene, Node[]>();
  private readonly worlds = new Map<Node, Matrix4>();

  constructor(private readonly output: GltfOutput) {
    this.scene = output.document.getRoot().getDefaultScene() as Scene;
  }

  /** A new node. It goes to the top level where `parent` would shear it. */
  add(name: string, parent: Node | null | undefined, placement: Matrix4): Node {
    const node = this.output.document.createNode(name);
    const within = trsOf(this.worldOf(parent).invert().multiply(placement));
    if (!within)
      this.output.warn(
        `"${name}" is at the top level, as a body can't have the shear that its parent would give it.`,
      );
    (within && parent ? parent : this.scene).addChild(node);
    return setTrs(node, within ?? (trsOf(placement) as Trs));
  }

  /** `target` itself if it can be a body. Otherwise a new node takes its name, extras and place, and holds it. */
  bodyFor(target: Node, placement: Matrix4, isDrawn: boolean): Node {
    const stretch = placement.clone().invert().multiply(this.worldOf(target));
    const holdsMore = isDrawn || target.getCamera() !== null || target.listExtensions().length > 0;
    if (!holdsMore && nearlyEqual(stretch, IDENTITY)) return target;
    const parent = target.getParentNode();
    const home = parent ?? this.scene;
    if (!this.orders.has(home)) this.orders.set(home, home.listChildren());
    const body = this.add(target.getName(), parent, placement).setExtras(target.getExtras());
    if (body.getParentNode() === parent) this.standIns.set(target, body);
    const within = isAnimated(target) ? undefined : trsOf(stretch);
    if (within) body.addChild(setTrs(target, within));
    else this.copyFrame(parent, body, placement).addChild(target);
    target.setName(`${body.getName()} Content`).setExtras({});
    return body;
  }

  /** Gives siblings their order back, as a node can only be added last. */
  finish(): void {
    for (const [home, before] of this.orders) {
      const now = new Set(home.listChildren());
      const kept = before.map((node) => this.standIns.get(node) ?? node).filter((node) => now.has(node));
      for (const node of new Set([...kept, ...now])) home.addChild(node);
    }
  }

  /** Nothing here moves a node in the world, so each is worked out once. The library would climb for each. */
  private worldOf(start: Node | null | undefined): Matrix4 {
    const unknown: Node[] = [];
    let node = start;
    for (; node && !this.worlds.has(node); node = node.getParentNode()) unknown.push(node);
    const world = ((node && this.worlds.get(node)) || IDENTITY).clone();
    for (const below of unknown.reverse())
      this.worlds.set(below, world.multiply(new Matrix4().fromArray(below.getMatrix())).clone());
    return world;
  }

  /** Makes nodes below `body`, the last of which is placed exactly as `original` is. One node can't hold a shear. */
  private copyFrame(original: Node | null, body: Node, placement: Matrix4): Node {
    const ancestors: Node[] = [];
    for (let above = original; above; above = above.getParentNode()) ancestors.unshift(above);
    let frame = setTrs(this.output.addHolder(body, "Frame"), trsOf(placement.clone().invert()) as Trs);
    for (const above of ancestors)
      frame = setTrs(this.output.addHolder(frame, "").setName(frame.getName()), {
        translation: above.getTranslation(),
        rotation: above.getRotation(),
        scale: above.getScale(),
      });
    return frame;
  }
}
