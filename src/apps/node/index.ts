export { writeAtomically } from "./atomic-write.ts";
export * from "./bundle-plugins.ts";
export { isInside, locate } from "./confinement.ts";
export * from "./create-project.ts";
export * from "./disk-errors.ts";
export * from "./find-plugins.ts";
export * from "./installation.ts";
export * from "./node-file-system.ts";
export * from "./open-editor.ts";
