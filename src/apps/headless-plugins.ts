import { animationCommands } from "../features/animation/commands.ts";
import { animationSchema } from "../features/animation/schema.ts";
import { animationStep } from "../features/animation/step.ts";
import { assetFileCommands } from "../features/asset-files/commands.ts";
import { audioCommands } from "../features/audio/commands.ts";
import { audioSchema } from "../features/audio/schema.ts";
import { blackboardSchema } from "../features/blackboards/schema.ts";
import { blackboardStep } from "../features/blackboards/step.ts";
import { blockoutCommands } from "../features/blockout/commands.ts";
import { booleanCommands } from "../features/booleans/commands.ts";
import { booleanSchema } from "../features/booleans/schema.ts";
import { brushCommands } from "../features/brush/commands.ts";
import { cameraCommands } from "../features/cameras/commands.ts";
import { cameraSchema } from "../features/cameras/schema.ts";
import { camera2dCommands } from "../features/cameras-2d/commands.ts";
import { camera2dSchema } from "../features/cameras-2d/schema.ts";
import { componentCommands } from "../features/components/commands.ts";
import { consoleCommands } from "../features/console/commands.ts";
import { controllerSchema } from "../features/controllers/schema.ts";
import { controllerStep } from "../features/controllers/step.ts";
import { cookCommands } from "../features/cook/commands.ts";
import { environmentCommands } from "../features/environment/commands.ts";
import { environmentSchema } from "../features/environment/schema.ts";
import { exportCommands } from "../features/export/commands.ts";
import { externalEditorCommands } from "../features/external-editor/commands.ts";
import { foliageCommands } from "../features/foliage/commands.ts";
import { foliageSchema } from "../features/foliage/schema.ts";
import { fontCommands } from "../features/fonts/commands.ts";
import { fontSchema } from "../features/fonts/schema.ts";
import { fractureCommands } from "../features/fracture/commands.ts";
import { fractureSchema } from "../features/fracture/schema.ts";
import { fractureStep } from "../features/fracture/step.ts";
import { gizmoCommands } from "../features/gizmo/commands.ts";
import { historyCommands } from "../features/history/commands.ts";
import { imageCommands } from "../features/images/commands.ts";
import { imageSchema } from "../features/images/schema.ts";
import { importCommands } from "../features/import/commands.ts";
import { interfaceCommands } from "../features/interfaces/commands.ts";
import { interfaceSchema } from "../features/interfaces/schema.ts";
import { keymapCommands } from "../features/keymap/commands.ts";
import { lightCommands } from "../features/lights/commands.ts";
import { lightSchema } from "../features/lights/schema.ts";
import { light2dCommands } from "../features/lights-2d/commands.ts";
import { light2dSchema } from "../features/lights-2d/schema.ts";
import { materialCommands } from "../features/materials/commands.ts";
import { materialSchema } from "../features/materials/schema.ts";
import { mergeCommands } from "../features/merge/commands.ts";
import { meshEditingCommands } from "../features/mesh-editing/commands.ts";
import { meshCommands } from "../features/meshes/commands.ts";
import { meshSchema } from "../features/meshes/schema.ts";
import { modelCommands } from "../features/models/commands.ts";
import { modelSchema } from "../features/models/schema.ts";
import { navmeshCommands } from "../features/navmesh/commands.ts";
import { navmeshSchema } from "../features/navmesh/schema.ts";
import { navmeshStep } from "../features/navmesh/step.ts";
import { nodeCommands } from "../features/nodes/commands.ts";
import { paintCommands } from "../features/paint/commands.ts";
import { paintSchema } from "../features/paint/schema.ts";
import { particleCommands } from "../features/particles/commands.ts";
import { particleSchema } from "../features/particles/schema.ts";
import { particleStep } from "../features/particles/step.ts";
import { physicsCommands } from "../features/physics/commands.ts";
import { physicsSchema } from "../features/physics/schema.ts";
import { physicsStep } from "../features/physics/step.ts";
import { playCommands } from "../features/play/commands.ts";
import { pluginCommands } from "../features/plugins/commands.ts";
import { prefabCommands } from "../features/prefabs/commands.ts";
import { prefabSchema } from "../features/prefabs/schema.ts";
import { problemCommands } from "../features/problems/commands.ts";
import { projectSettingsCommands } from "../features/project-settings/commands.ts";
import { recoveryCommands } from "../features/recovery/commands.ts";
import { renderingCommands } from "../features/rendering/commands.ts";
import { renderingSchema } from "../features/rendering/schema.ts";
import { resourceCommands } from "../features/resources/commands.ts";
import { resourceSchema } from "../features/resources/schema.ts";
import { revealCommands } from "../features/reveal/commands.ts";
import { sceneFileCommands } from "../features/scene-files/commands.ts";
import { scriptCommands } from "../features/scripts/commands.ts";
import { selectCommands } from "../features/select/commands.ts";
import { shaderCommands } from "../features/shaders/commands.ts";
import { shaderSchema } from "../features/shaders/schema.ts";
import { shapeCommands } from "../features/shapes/commands.ts";
import { shapeSchema } from "../features/shapes/schema.ts";
import { simulateCommands } from "../features/simulate/commands.ts";
import { snappingCommands } from "../features/snapping/commands.ts";
import { spriteCommands } from "../features/sprites/commands.ts";
import { spriteSchema } from "../features/sprites/schema.ts";
import { terrainCommands } from "../features/terrain/commands.ts";
import { terrainSchema } from "../features/terrain/schema.ts";
import { textCommands } from "../features/text/commands.ts";
import { textSchema } from "../features/text/schema.ts";
import { textureSchema } from "../features/textures/schema.ts";
import { assetEditorCommands } from "../features/tools/commands.ts";
import { trashCommands } from "../features/trash/commands.ts";
import type { Plugin } from "../plugin/index.ts";

/** The features that need no browser. The command line runs these, and the editor adds to them. */
export const headlessPlugins: readonly Plugin[] = [
  materialSchema,
  shaderSchema,
  meshSchema,
  shapeSchema,
  booleanSchema,
  lightSchema,
  cameraSchema,
  imageSchema,
  textureSchema,
  environmentSchema,
  renderingSchema,
  terrainSchema,
  foliageSchema,
  paintSchema,
  particleSchema,
  particleStep,
  spriteSchema,
  fontSchema,
  textSchema,
  light2dSchema,
  camera2dSchema,
  audioSchema,
  modelSchema,
  prefabSchema,
  resourceSchema,
  physicsSchema,
  navmeshSchema,
  navmeshStep,
  physicsStep,
  fractureSchema,
  fractureStep,
  controllerSchema,
  controllerStep,
  blackboardSchema,
  blackboardStep,
  interfaceSchema,
  animationSchema,
  animationStep,
  physicsCommands,
  fractureCommands,
  sceneFileCommands,
  recoveryCommands,
  assetEditorCommands,
  historyCommands,
  nodeCommands,
  componentCommands,
  resourceCommands,
  selectCommands,
  snappingCommands,
  gizmoCommands,
  modelCommands,
  importCommands,
  exportCommands,
  meshCommands,
  shapeCommands,
  booleanCommands,
  materialCommands,
  meshEditingCommands,
  blockoutCommands,
  brushCommands,
  terrainCommands,
  foliageCommands,
  paintCommands,
  particleCommands,
  navmeshCommands,
  animationCommands,
  lightCommands,
  environmentCommands,
  renderingCommands,
  cameraCommands,
  imageCommands,
  audioCommands,
  spriteCommands,
  fontCommands,
  textCommands,
  interfaceCommands,
  light2dCommands,
  camera2dCommands,
  pluginCommands,
  revealCommands,
  consoleCommands,
  problemCommands,
  keymapCommands,
  assetFileCommands,
  trashCommands,
  prefabCommands,
  projectSettingsCommands,
  externalEditorCommands,
  scriptCommands,
  simulateCommands,
  playCommands,
  mergeCommands,
  cookCommands,
  shaderCommands,
];
