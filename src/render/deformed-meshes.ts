import {
  Bone,
  Box3,
  BufferGeometry,
  DetachedBindMode,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
  Skeleton,
  SkinnedMesh,
  Sphere,
} from "three";
import type { Dispose } from "../plugin/index.ts";
import {
  applyPartTransform,
  type Deformation,
  type MeshPart,
  type Rig,
  rigOf,
  type SceneNode,
} from "../scene/index.ts";
import { MASK_MATERIAL } from "./chunk.ts";
import { shadowMaterialOf } from "./material-builders.ts";
import type { SceneMaterials } from "./materials.ts";

const [matrix, box] = [new Matrix4(), new Box3()];
const STAND_IN = new Bone();

/** Its matrices come straight from the scene's joints, once for all of a rig's meshes, and only when one has moved. */
class RigSkeleton extends Skeleton {
  users = 0;
  private revision = -1;

  constructor(private readonly rig: Rig) {
    super(
      rig.joints.map(() => STAND_IN),
      [...rig.skin.inverseBinds],
    );
    this.computeBoneTexture();
  }

  override update(): void {
    const { rig, boneMatrices, boneTexture } = this;
    if (rig.revision === this.revision || !boneMatrices || !boneTexture) return;
    this.revision = rig.revision;
    for (let at = 0; at < rig.joints.length; at++) {
      const joint = rig.joints[at];
      // What a freed joint held shrinks away.
      if (joint) joint.worldMatrix(matrix).multiply(rig.skin.inverseBinds[at] as Matrix4);
      else matrix.makeScale(0, 0, 0);
      matrix.toArray(boneMatrices, at * 16);
    }
    boneTexture.needsUpdate = true;
  }
}

/** A style, such as paint, gives a part a copy of its triangles with more attributes. That copy must bend too. */
function bendable(styled: BufferGeometry, { geometry }: Deformation, rest: BufferGeometry): BufferGeometry {
  if (styled === rest) return geometry;
  const source = geometry.index && !styled.index ? geometry.toNonIndexed() : geometry;
  const { position, normal, tangent, skinIndex, skinWeight } = source.attributes;
  const copy = new BufferGeometry().setIndex(source.index);
  for (const [name, attribute] of Object.entries({
    ...styled.attributes,
    position,
    normal,
    tangent,
    skinIndex,
    skinWeight,
  }))
    if (attribute) copy.setAttribute(name, attribute);
  return Object.assign(copy, { morphAttributes: source.morphAttributes, morphTargetsRelative: true });
}

interface Piece {
  readonly part: MeshPart;
  readonly mesh: Mesh;
  readonly stop: Dispose;
  mask: Mesh | undefined;
}

interface Entry {
  readonly rig: Rig | undefined;
  readonly pieces: readonly Piece[];
}

/** Draws the parts that are skinned or morphed, each as an object of its own. */
export class DeformedMeshes {
  /** Where a node's meshes go in place of the stage. They stay in world space wherever they are. */
  readonly holders = new Map<SceneNode, Object3D>();
  private readonly entries = new Map<SceneNode, Entry>();
  private readonly skeletons = new Map<Rig, RigSkeleton>();
  private readonly highlighted = new Set<SceneNode>();

  constructor(
    private readonly materials: SceneMaterials,
    private readonly stage: Object3D,
    private readonly maskStage: Object3D,
    private readonly restyled: () => void,
  ) {}

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  /** Draws these parts for a node, in place of any others. True if it was not drawn before. */
  show(node: SceneNode, parts: readonly MeshPart[]): boolean {
    const known = this.entries.get(node);
    const rig = rigOf(node);
    const isSame = known?.rig === rig && known?.pieces.length === parts.length;
    if (!isSame || known.pieces.some((piece, at) => piece.part !== parts[at])) {
      const wasHighlighted = this.highlighted.has(node);
      this.remove(node);
      if (parts.length > 0)
        this.entries.set(node, { rig, pieces: parts.map((part, at) => this.make(node, part, at)) });
      this.highlight(node, wasHighlighted);
    }
    for (const { mesh } of this.entries.get(node)?.pieces ?? []) {
      const holder = this.holders.get(node) ?? this.stage;
      if (mesh.parent !== holder) holder.add(mesh);
    }
    this.place(node);
    return known === undefined && parts.length > 0;
  }

  /** Call this when a node's bounds or morph weights may have changed. */
  place(node: SceneNode): void {
    for (const { part, mesh } of this.entries.get(node)?.pieces ?? []) {
      applyPartTransform(node.worldMatrix(mesh.matrixWorld), part);
      const weights = part.deformation?.morphs?.weightsOf(node.record) ?? [];
      for (const [at, weight] of weights.entries())
        if (mesh.morphTargetInfluences) mesh.morphTargetInfluences[at] = weight;
      if (!(mesh instanceof SkinnedMesh)) continue;
      mesh.bindMatrixInverse.copy(mesh.matrixWorld).invert();
      node
        .worldBounds(box)
        .getBoundingSphere(mesh.boundingSphere as Sphere)
        .applyMatrix4(mesh.bindMatrixInverse);
    }
  }

  highlight(node: SceneNode, isOn: boolean): void {
    const entry = this.entries.get(node);
    if (!entry) return;
    if (isOn) this.highlighted.add(node);
    else this.highlighted.delete(node);
    for (const piece of entry.pieces) {
      if (isOn) piece.mask ??= this.maskOf(piece.mesh, entry.rig);
      if (piece.mask) piece.mask.visible = isOn;
    }
  }

  growAroundHighlights(bounds: Box3): void {
    for (const node of this.highlighted) {
      node.worldBounds(box);
      // Bounds don't follow morph weights.
      bounds.union(
        node.parts[0]?.deformation?.morphs ? box.expandByScalar(box.min.distanceTo(box.max)) : box,
      );
    }
  }

  restyle(): void {
    for (const { pieces } of this.entries.values())
      for (const { mesh } of pieces) mesh.customDepthMaterial = shadowMaterialOf(mesh.material as Material);
  }

  remove(node: SceneNode): void {
    const entry = this.entries.get(node);
    if (!entry) return;
    for (const { part, mesh, mask, stop } of entry.pieces) {
      stop();
      mesh.removeFromParent();
      mask?.removeFromParent();
      if (mesh.geometry !== part.deformation?.geometry) mesh.geometry.dispose();
      if (entry.rig && mesh instanceof SkinnedMesh) this.release(entry.rig);
    }
    this.entries.delete(node);
    this.highlighted.delete(node);
  }

  dispose(): void {
    // This frees only the GPU's copy. If another scene still draws a geometry, three sends it again.
    for (const { pieces } of this.entries.values()) for (const { mesh } of pieces) mesh.geometry.dispose();
    for (const node of [...this.entries.keys()]) this.remove(node);
  }

  private make(node: SceneNode, part: MeshPart, at: number): Piece {
    const deformation = part.deformation as Deformation;
    const rest = node.parts.filter((own) => own.deformation)[at]?.geometry ?? part.geometry;
    const slot = this.materials.slotFor(part.material);
    const rig = deformation.skin && rigOf(node);
    const mesh = this.meshOf(bendable(part.geometry, deformation, rest), slot.value, rig);
    if (mesh instanceof SkinnedMesh) (mesh.skeleton as RigSkeleton).users++;
    mesh.castShadow = mesh.receiveShadow = true;
    const stop = slot.subscribe((material) => {
      mesh.material = material;
      mesh.customDepthMaterial = shadowMaterialOf(material);
      this.restyled();
    });
    return { part, mesh, stop, mask: undefined };
  }

  private meshOf(geometry: BufferGeometry, material: Material, rig: Rig | undefined): Mesh {
    const mesh = rig ? new SkinnedMesh(geometry, material) : new Mesh(geometry, material);
    mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
    mesh.frustumCulled = !geometry.morphAttributes.position;
    mesh.customDepthMaterial = shadowMaterialOf(material);
    if (!rig) return mesh;
    const skeleton = this.skeletons.get(rig) ?? new RigSkeleton(rig);
    this.skeletons.set(rig, skeleton);
    return Object.assign(mesh, {
      skeleton,
      bindMode: DetachedBindMode,
      boundingSphere: new Sphere(),
      updateMatrixWorld: () => undefined,
    });
  }

  /** It shares the mesh's matrices and weights, and so follows it. */
  private maskOf(mesh: Mesh, rig: Rig | undefined): Mesh {
    const skinned = mesh instanceof SkinnedMesh ? mesh : undefined;
    const mask = this.meshOf(mesh.geometry, MASK_MATERIAL, skinned && rig);
    const { matrixWorld, morphTargetInfluences } = mesh;
    Object.assign(mask, { matrixWorld, morphTargetInfluences, frustumCulled: false });
    if (skinned) Object.assign(mask, { bindMatrixInverse: skinned.bindMatrixInverse });
    this.maskStage.add(mask);
    return mask;
  }

  private release(rig: Rig): void {
    const skeleton = this.skeletons.get(rig);
    if (!skeleton || --skeleton.users > 0) return;
    skeleton.dispose();
    this.skeletons.delete(rig);
  }
}
