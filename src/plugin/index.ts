export * from "./extension-point.ts";
export * from "./registry.ts";
export * from "./signal.ts";
export * from "./slices.ts";
export * from "./turns.ts";
export * from "./user-error.ts";
