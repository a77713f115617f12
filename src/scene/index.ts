export {
  type AssetReader,
  type AssetSource,
  type AssetState,
  type AssetType,
  codeReference,
  defineAssetType,
  defineCodeType,
} from "./assets.ts";
export * from "./blocks.ts";
export * from "./colliders.ts";
export { type Combination, type CombinedParts, type MeshCombiner, meshCombiners } from "./combiners.ts";
export type * from "./deformation.ts";
export * from "./edit-structure.ts";
export { planNodeValue, releaseUniqueFlag, setComponent, setNodeValue, setPose } from "./edit-values.ts";
export * from "./frustum-query.ts";
export * from "./mesh-part.ts";
export * from "./names.ts";
export * from "./nearest-above.ts";
export type { TreeChange } from "./node-tree.ts";
export * from "./picture.ts";
export * from "./placed-model.ts";
export * from "./pose.ts";
export * from "./random.ts";
export { crossingsOf, type RayHit, raycast, raycastAll, raycastNode } from "./raycast.ts";
export * from "./resources.ts";
export { type Rig, rigOf } from "./rigs.ts";
export * from "./scene.ts";
export { compareSiblings, type SceneNode, siblingIndex, worldAxes } from "./scene-node.ts";
export { shownGeometry } from "./shown-geometry.ts";
export { linesOfBox, standingBoxCorners } from "./standing-box.ts";
export * from "./strokes.ts";
export * from "./templates.ts";
export * from "./traversal.ts";
