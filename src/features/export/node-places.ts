import type { GLTF } from "@gltf-transform/core";
import { Matrix4, Quaternion, Vector3 } from "three";

function localMatrix({
  translation = [0, 0, 0],
  rotation = [0, 0, 0, 1],
  scale = [1, 1, 1],
}: GLTF.INode): Matrix4 {
  return new Matrix4().compose(
    new Vector3().fromArray(translation),
    new Quaternion().fromArray(rotation),
    new Vector3().fromArray(scale),
  );
}

/** Where the nodes of a file's scene are, in its tree and in the world. */
export class NodePlaces {
  /** Parents come before their children. */
  readonly inScene: number[];
  private readonly parents = new Map<number, number>();
  private readonly depths = new Map<number | undefined, number>();
  private readonly worlds = new Map<number | undefined, Matrix4>([[undefined, new Matrix4()]]);

  constructor({ nodes = [], scenes = [] }: GLTF.IGLTF) {
    this.inScene = [...(scenes[0]?.nodes ?? [])];
    for (const index of this.inScene) {
      const node = nodes[index] as GLTF.INode;
      const parent = this.parentOf(index);
      this.depths.set(index, this.depthOf(parent) + 1);
      this.worlds.set(index, localMatrix(node).premultiply(this.worldOf(parent)));
      for (const child of node.children ?? []) {
        this.parents.set(child, index);
        this.inScene.push(child);
      }
    }
  }

  /** Here and below, undefined stands for the scene itself. */
  parentOf(index: number | undefined): number | undefined {
    return index === undefined ? undefined : this.parents.get(index);
  }

  /** It is shared, so copy it to change it. */
  worldOf(index: number | undefined): Matrix4 {
    return this.worlds.get(index) as Matrix4;
  }

  /** The lowest node that is, or is above, both. */
  meeting(first: number | undefined, second: number | undefined): number | undefined {
    let [one, other] = [first, second];
    while (one !== other) {
      if (this.depthOf(one) > this.depthOf(other)) one = this.parentOf(one);
      else other = this.parentOf(other);
    }
    return one;
  }

  private depthOf(index: number | undefined): number {
    return this.depths.get(index) ?? 0;
  }
}
