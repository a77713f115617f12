// The package's main export. Every name here is a promise to users.
export { defineComponent, defineResource, field } from "../../document/index.ts";
export type { ScriptingApi } from "../../editor/index.ts";
export { openProject } from "./open-project.ts";
