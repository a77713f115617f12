import type { Document, Material, Mesh as ModelMesh, Node } from "@gltf-transform/core";
import {
  type Camera,
  type Light,
  type Line,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from "three";
import { writeMesh } from "./fbx-mesh.ts";

/** The number that the file has for an object. */
function fileIdOf(object: Object3D): unknown {
  return (object as { ID?: unknown }).ID;
}

/** Writes the objects that three's loader made as glTF nodes. */
export class FbxNodes {
  /** By the names that the loader's tracks use. Of namesakes, the first. */
  readonly byName = new Map<string, Node>();
  private readonly nodes = new Map<Object3D, Node>();
  private readonly meshes = new Map<string, ModelMesh>();

  constructor(
    private readonly document: Document,
    private readonly materials: ReadonlyMap<object, Material>,
    private readonly lose: (what: string) => void,
  ) {}

  write(objects: readonly Object3D[]): Node[] {
    // The loader adds an ambient light that is no node of the file.
    const top = objects
      .filter((object) => fileIdOf(object) !== undefined)
      .map((object) => this.writeNode(object));
    for (const [object, node] of this.nodes)
      if ((object as SkinnedMesh).skeleton) this.writeSkin(object as SkinnedMesh, node);
    return top;
  }

  private writeNode(object: Object3D): Node {
    const node = this.document
      .createNode(String(object.userData.originalName ?? object.name))
      .setTranslation(object.position.toArray())
      .setRotation(object.quaternion.clone().normalize().toArray())
      .setScale(object.scale.toArray());
    this.nodes.set(object, node);
    if (!this.byName.has(object.name)) this.byName.set(object.name, node);
    if ((object as Mesh).isMesh) node.setMesh(this.meshOf(object as Mesh));
    else if ((object as Light).isLight || (object as Camera).isCamera || (object as Line).isLine)
      this.lose("its lights, cameras and curves are placed as empty nodes");
    this.writeChildren(object, node);
    return node;
  }

  private writeChildren(object: Object3D, node: Node): void {
    for (const child of object.children) {
      if (fileIdOf(child) === undefined) continue;
      if (fileIdOf(child) !== fileIdOf(object)) node.addChild(this.writeNode(child));
      else {
        // The loader nests a copy of a bone for each further mesh that it moves. One joint serves them all.
        this.nodes.set(child, node);
        this.writeChildren(child, node);
      }
    }
  }

  private meshOf(object: Mesh): ModelMesh {
    const sources = [object.material].flat();
    const key = [object.geometry, ...sources].map(({ uuid }) => uuid).join();
    const materials = sources.map((source) => this.materials.get(source) ?? null);
    const mesh = this.meshes.get(key) ?? writeMesh(this.document, object, materials);
    this.meshes.set(key, mesh);
    return mesh;
  }

  private writeSkin({ skeleton, bindMatrix, name }: SkinnedMesh, node: Node): void {
    const skin = this.document.createSkin(name);
    const matrices = new Float32Array(skeleton.bones.length * 16);
    for (const [index, bone] of skeleton.bones.entries()) {
      const joint = this.nodes.get(bone);
      if (!joint || skin.listJoints().includes(joint)) throw new Error(`the skin of "${name}" lacks a joint`);
      skin.addJoint(joint);
      const matrix = new Matrix4().multiplyMatrices(skeleton.boneInverses[index] as Matrix4, bindMatrix);
      matrices.set(matrix.elements, index * 16);
      // Inverting leaves the last row a little off, and glTF wants it exact.
      for (let column = 0; column < 4; column++) matrices[index * 16 + column * 4 + 3] = column === 3 ? 1 : 0;
    }
    node.setSkin(
      skin.setInverseBindMatrices(this.document.createAccessor().setType("MAT4").setArray(matrices)),
    );
  }
}
