// What `plinth-editor` exports in Node and in the browser alike. Every name here is a promise to users.
export {
  componentTypes,
  field,
  NODE_TYPE,
  resourceTypes,
  sampleCurve,
  sampleGradient,
  type ValuesOf,
} from "../../document/index.ts";
export {
  amenders,
  checks,
  commands,
  defineCommand,
  defineService,
  defineSetting,
  type Editor,
  keyBindings,
  menuItems,
  requireBlock,
  type SceneEdit,
  type ScriptingApi,
  whileEditing,
} from "../../editor/index.ts";
export { assetFactories } from "../../features/asset-files/commands.ts";
export { addBrushMode, type BrushMode, defineBrushTool } from "../../features/brush/commands.ts";
export {
  Cell,
  defineExtensionPoint,
  definePlugin,
  type PluginContext,
  UserError,
} from "../../plugin/index.ts";
export { analysers, assetLoaders, importers, placers, readImportSettings } from "../../project/index.ts";
export { type NodeDrawer, nodeDrawers, type PartStyler, partStylers } from "../../render/index.ts";
export {
  colliderSources,
  defineAssetType,
  defineMeshSource,
  meshSources,
  raycast,
  readBlock,
} from "../../scene/index.ts";
export {
  type Agent,
  type Body,
  defineAbility,
  defineComponent,
  defineResource,
  type GameNode,
  type NavPath,
  type Self,
  systems,
  type World,
} from "../../simulation/index.ts";
