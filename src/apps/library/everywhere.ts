// What `plinth-editor` exports in Node and in the browser alike. Every name here is a promise to users.
export {
  componentTypes,
  defineComponent,
  defineResource,
  field,
  NODE_TYPE,
  resourceTypes,
  sampleCurve,
  sampleGradient,
  type ValuesOf,
} from "../../document/index.ts";
export {
  commands,
  defineCommand,
  defineService,
  defineSetting,
  type Editor,
  keyBindings,
  menuItems,
  type SceneEdit,
  type ScriptingApi,
  whileEditing,
} from "../../editor/index.ts";
export {
  Cell,
  defineExtensionPoint,
  definePlugin,
  type PluginContext,
  UserError,
} from "../../plugin/index.ts";
export { importers } from "../../project/index.ts";
export { defineMeshSource, meshSources } from "../../scene/index.ts";
