export * from "./material-builders.ts";
