export * from "./registry.ts";
export * from "./signal.ts";
export * from "./user-error.ts";
