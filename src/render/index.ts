export * from "./grid-material.ts";
export * from "./id-pass.ts";
export * from "./light-sources.ts";
export * from "./material-builders.ts";
export { SharedMaterials } from "./materials.ts";
export * from "./passes.ts";
export * from "./screen-triangle.ts";
export * from "./view-renderer.ts";
export * from "./world.ts";
