// What a bake is given and gives. It is plain data, as it crosses to a Worker.
import type { BlockPlace, Vec3 } from "../../document/index.ts";
import type { Block } from "../../scene/index.ts";
import type { ObstaclePart } from "../physics/step.ts";
import type { BakeSettings } from "./schema.ts";

/** One node's colliders. Copies of a model share their list. */
export interface Solid {
  readonly matrix: readonly number[];
  readonly parts: readonly ObstaclePart[];
}

/** The eight corners of a box, in the world. */
export type Volume = readonly Vec3[];

export interface Link {
  readonly node: string;
  readonly start: Vec3;
  readonly end: Vec3;
  readonly twoWay: boolean;
}

/** All but the colliders. */
export interface BakePlan {
  readonly settings: BakeSettings;
  readonly bounds: readonly Volume[];
  readonly exclusions: readonly Volume[];
  readonly links: readonly Link[];
}

export interface BakeJob extends BakePlan {
  readonly solids: readonly Solid[];
}

export interface BakedTile extends BlockPlace {
  readonly bytes: Block;
}

export interface BakeResult {
  readonly tiles: readonly BakedTile[];
  /** The links that were left out, each with the reason. */
  readonly looseLinks: readonly { readonly node: string; readonly reason: string }[];
}
