import type { Box3, BufferGeometry, Matrix4 } from "three";
import type { NodeRecord } from "../document/index.ts";

/** The joints that some meshes of a model share. */
export interface Skin {
  /** Inner ids, within the instance that places the mesh. */
  readonly joints: readonly string[];
  /** Each takes a vertex into its joint's space. */
  readonly inverseBinds: readonly Matrix4[];
}

/** What one joint holds of one mesh. */
export interface JointReach {
  /** Its place among the skin's joints. */
  readonly joint: number;
  /** Around the vertices that it moves, in its own space. */
  readonly box: Box3;
  /** Where it is at rest, in the space of the mesh's node. */
  readonly rest: Matrix4;
}

export interface Morphs {
  readonly names: readonly string[];
  /** Those that the part's own geometry shows. */
  readonly restWeights: readonly number[];
  /** Gives `restWeights` itself for a node that sets none. */
  weightsOf(record: NodeRecord): readonly number[];
}

/** How a part bends with joints or morph targets. The part's own geometry is its rest pose. */
export interface Deformation {
  /** The same vertices before any pose, with three's skin attributes and relative morph attributes. */
  readonly geometry: BufferGeometry;
  readonly skin: Skin | undefined;
  readonly reach: readonly JointReach[];
  readonly morphs: Morphs | undefined;
}
