export * from "./file-system.ts";
export * from "./manifest.ts";
export * from "./memory-file-system.ts";
export * from "./paths.ts";
export * from "./pending-work.ts";
export * from "./project.ts";
export { findTemplateLoader, type TemplateLoader, templateLoaders } from "./template-library.ts";
