// A joint is a node like any other, so whatever moves nodes poses a character, and what is parented to one follows.
// This keeps the other direction: which skinned meshes a moved joint bends, and their bounds.
import { growByBox, multiplyAffine } from "./affine.ts";
import type { JointReach, Skin } from "./deformation.ts";
import type { TreeChange } from "./node-tree.ts";
import { BOUNDS_OFFSET, type SceneNode } from "./scene-node.ts";

/** One skin of one instance. */
export interface Rig {
  readonly skin: Skin;
  /** The id of the instance that places it. */
  readonly ownerId: string;
  /** In the skin's order. One that a script has freed is undefined. */
  joints: readonly (SceneNode | undefined)[];
  readonly meshes: Set<SceneNode>;
  /** Rises whenever a joint or a mesh has moved. */
  revision: number;
}

const NO_NODES: readonly SceneNode[] = [];
const NO_RIGS: readonly Rig[] = [];
const rigsOfMeshes = new WeakMap<SceneNode, Rig>();
const scratch = new Float64Array(12);

/** The rig that bends a node's own mesh. */
export function rigOf(mesh: SceneNode): Rig | undefined {
  return rigsOfMeshes.get(mesh);
}

function isAtRest(mesh: SceneNode, joint: SceneNode | undefined, { rest }: JointReach): boolean {
  if (!joint) return false;
  multiplyAffine(mesh.numbers, mesh.offset, rest, scratch, 0);
  for (let at = 0; at < 12; at++) {
    const wanted = scratch[at] as number;
    if (Math.abs((joint.numbers[joint.offset + at] as number) - wanted) > 1e-4 * (1 + Math.abs(wanted)))
      return false;
  }
  return true;
}

/** False while its parts' own geometry is what it looks like. */
export function isBent(mesh: SceneNode): boolean {
  const joints = rigOf(mesh)?.joints;
  if (!joints) return false;
  return mesh.parts.some(({ deformation }) =>
    deformation?.reach.some((reach) => !isAtRest(mesh, joints[reach.joint], reach)),
  );
}

/** A blend of joints' matrices keeps a vertex between the places where each alone would put it. */
function boundByJoints(mesh: SceneNode, { joints }: Rig): void {
  const { numbers } = mesh;
  const at = mesh.offset + BOUNDS_OFFSET;
  numbers.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + 6);
  for (const { deformation } of mesh.parts) {
    for (const { joint: index, box } of deformation?.reach ?? []) {
      const joint = joints[index];
      if (!joint) continue;
      for (let part = 0; part < 12; part++) scratch[part] = joint.numbers[joint.offset + part] as number;
      growByBox(numbers, at, box, scratch);
    }
  }
}

export class Rigs {
  private readonly byOwner = new Map<string, Rig[]>();
  private readonly byJoint = new Map<SceneNode, Rig[]>();
  /** Those that lack a joint, which may come back. */
  private readonly broken = new Set<Rig>();

  constructor(private readonly nodes: ReadonlyMap<string, SceneNode>) {}

  get isEmpty(): boolean {
    return this.byOwner.size === 0;
  }

  /** The rigs that a node is a joint of. */
  withJoint(node: SceneNode): readonly Rig[] {
    return this.byJoint.get(node) ?? NO_RIGS;
  }

  /** Those of the model that an instance places itself. */
  placedBy(instance: SceneNode): readonly Rig[] {
    return this.byOwner.get(instance.id) ?? NO_RIGS;
  }

  /** Gives the meshes that have been bent anew, with their bounds up to date. */
  follow({ removed, placed }: TreeChange): readonly SceneNode[] {
    const hadRigs = this.byOwner.size > 0;
    const moved = new Set<Rig>();
    for (const node of hadRigs ? removed : NO_NODES) {
      this.leave(node);
      for (const rig of this.withJoint(node)) this.broken.add(rig);
    }
    let last: Rig | undefined;
    for (const node of placed) {
      const skin = node.parts[0]?.deformation?.skin;
      if (skin) moved.add(this.join(node, skin));
      else if (hadRigs && node.isInner) this.leave(node);
      const rigs = hadRigs ? this.withJoint(node) : NO_RIGS;
      // Joints come a character at a time.
      if (rigs.length > 1 || rigs[0] !== last) for (const rig of rigs) moved.add(rig);
      last = rigs[0];
    }
    for (const rig of [...this.broken]) moved.add(this.findJoints(rig));
    if (moved.size === 0) return NO_NODES;
    const bent: SceneNode[] = [];
    for (const rig of moved) {
      rig.revision++;
      for (const mesh of rig.meshes) {
        if (isBent(mesh)) boundByJoints(mesh, rig);
        else mesh.derive();
        bent.push(mesh);
      }
    }
    return bent;
  }

  private join(mesh: SceneNode, skin: Skin): Rig {
    const known = rigOf(mesh);
    if (known?.skin === skin) return known;
    this.leave(mesh);
    const ownerId = mesh.id.slice(0, Math.max(mesh.id.lastIndexOf("/"), 0));
    const siblings = this.byOwner.get(ownerId) ?? [];
    let rig = siblings.find((other) => other.skin === skin);
    if (!rig) {
      rig = this.findJoints({ skin, ownerId, joints: [], meshes: new Set(), revision: 0 });
      this.byOwner.set(ownerId, [...siblings, rig]);
    }
    rig.meshes.add(mesh);
    rigsOfMeshes.set(mesh, rig);
    return rig;
  }

  private leave(mesh: SceneNode): void {
    const rig = rigOf(mesh);
    if (!rig) return;
    rigsOfMeshes.delete(mesh);
    rig.meshes.delete(mesh);
    if (rig.meshes.size > 0) return;
    this.releaseJoints(rig);
    this.broken.delete(rig);
    withoutRig(this.byOwner, rig.ownerId, rig);
  }

  private findJoints(rig: Rig): Rig {
    this.releaseJoints(rig);
    rig.joints = rig.skin.joints.map((id) => this.nodes.get(`${rig.ownerId}/${id}`));
    for (const joint of rig.joints) if (joint) this.byJoint.set(joint, [...this.withJoint(joint), rig]);
    if (rig.joints.includes(undefined)) this.broken.add(rig);
    else this.broken.delete(rig);
    return rig;
  }

  private releaseJoints(rig: Rig): void {
    for (const joint of rig.joints) if (joint) withoutRig(this.byJoint, joint, rig);
  }
}

function withoutRig<K>(lists: Map<K, Rig[]>, key: K, rig: Rig): void {
  const others = (lists.get(key) ?? []).filter((other) => other !== rig);
  if (others.length > 0) lists.set(key, others);
  else lists.delete(key);
}
