export { writeAtomically } from "./atomic-write.ts";
export { isInside } from "./confinement.ts";
export * from "./disk-errors.ts";
export * from "./node-file-system.ts";
export * from "./open-editor.ts";
