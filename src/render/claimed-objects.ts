import { Group, Matrix4, type Object3D } from "three";
import type { Dispose } from "../plugin/index.ts";
import { type MeshPart, type Scene, type SceneChange, type SceneNode, walk } from "../scene/index.ts";
import { type PartObject, partObject } from "./part-object.ts";
import type { World } from "./world.ts";

interface Claim {
  readonly object: Group;
  /** The object's world matrix when it and its node last agreed. */
  readonly agreed: Matrix4;
  hidden: boolean;
  parts: readonly MeshPart[];
  objects: PartObject[];
}

const matrix = new Matrix4();

/** Nodes that are taken out of the batches and given three.js objects of their own, which game code may move. */
export class ClaimedObjects {
  private readonly claims = new Map<SceneNode, Claim>();
  private readonly stopFollowing: Dispose;
  private isMovingNodes = false;

  constructor(
    scene: Scene,
    private readonly world: World,
  ) {
    this.stopFollowing = scene.changed.subscribe((change) => this.follow(change));
  }

  /** The nodes below it come along, as its object's children. */
  claim(top: SceneNode): Object3D {
    walk([top], (node) => {
      const parent = node === top ? undefined : this.claims.get(node.parent as SceneNode)?.object;
      const known = this.claims.get(node);
      if (!known) this.add(node, parent ?? this.world.stage);
      else if (parent && known.object.parent === this.world.stage) parent.attach(known.object);
    });
    return (this.claims.get(top) as Claim).object;
  }

  /** Calls `move` for each node whose object the game has moved, parents first, with the object's world matrix. */
  takeMoves(move: (node: SceneNode, world: Matrix4) => void): void {
    const moved = [...this.claims].filter(([, { object, agreed }]) => {
      object.updateWorldMatrix(true, false);
      return !object.matrixWorld.equals(agreed);
    });
    this.isMovingNodes = true;
    try {
      for (const [node, { object, agreed }] of moved.sort(([a], [b]) => depthOf(a) - depthOf(b)))
        move(node, agreed.copy(object.matrixWorld));
    } finally {
      this.isMovingNodes = false;
    }
  }

  dispose(): void {
    this.stopFollowing();
    for (const node of [...this.claims.keys()]) this.remove(node);
  }

  private add(node: SceneNode, parent: Object3D): void {
    const object = Object.assign(new Group(), { name: node.label, visible: !node.hidden });
    const claim = { object, agreed: new Matrix4(), hidden: node.hidden, parts: [], objects: [] };
    object.userData.id = node.id;
    parent.add(object);
    this.claims.set(node, claim);
    this.world.batches.withheld.add(node);
    this.world.batches.deformed.holders.set(node, object);
    this.world.batches.update(node);
    this.refresh(node, claim);
  }

  private remove(node: SceneNode): void {
    const claim = this.claims.get(node);
    if (!claim) return;
    for (const { dispose } of claim.objects) dispose();
    // This frees only the GPU's copy. If anything still draws the geometry, three sends it again.
    for (const { geometry } of claim.parts) geometry.dispose();
    claim.object.removeFromParent();
    this.claims.delete(node);
    this.world.batches.withheld.delete(node);
    this.world.batches.deformed.holders.delete(node);
  }

  private follow(change: SceneChange): void {
    if (this.claims.size === 0 || this.isMovingNodes) return;
    for (const node of change.removed) this.remove(node);
    const claimed = this.world.styles
      .staleAfter(change)
      .filter((node) => this.claims.has(node))
      .sort((a, b) => depthOf(a) - depthOf(b));
    for (const node of claimed) this.refresh(node, this.claims.get(node) as Claim);
  }

  private refresh(node: SceneNode, claim: Claim): void {
    const { object } = claim;
    const { parent } = object;
    parent?.updateWorldMatrix(true, false);
    const local = node
      .worldMatrix()
      .premultiply(parent ? matrix.copy(parent.matrixWorld).invert() : matrix.identity());
    local.decompose(object.position, object.quaternion, object.scale);
    object.updateWorldMatrix(false, false);
    claim.agreed.copy(object.matrixWorld);
    // The game may have hidden the object itself, and a move must not undo that.
    if (claim.hidden !== node.hidden) object.visible = !node.hidden;
    claim.hidden = node.hidden;
    const parts = this.world.styles.partsOf(node);
    if (claim.parts === parts) return;
    for (const { dispose } of claim.objects) dispose();
    claim.parts = parts;
    claim.objects = parts
      .filter(({ bulk, deformation }) => !bulk && !deformation)
      .map((part) => partObject(part, this.world.materials));
    for (const part of claim.objects) object.add(part.object);
  }
}

function depthOf(node: SceneNode): number {
  let depth = 0;
  for (let above = node.parent; above; above = above.parent) depth++;
  return depth;
}
