// The package's main export. Only what needs Node belongs here: plugins in the browser get `everywhere.ts`.
export * from "./everywhere.ts";
export { openProject } from "./open-project.ts";
