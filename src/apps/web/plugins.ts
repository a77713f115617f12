import { animationEditor } from "../../features/animation/editor.tsx";
import { assetEditorBase } from "../../features/asset-editor/editor.tsx";
import { assetsEditor } from "../../features/assets/editor.tsx";
import { audioEditor } from "../../features/audio/editor.tsx";
import { blackboardEditor } from "../../features/blackboards/editor.tsx";
import { blockoutEditor } from "../../features/blockout/editor.tsx";
import { bookmarkEditor } from "../../features/bookmarks/editor.tsx";
import { booleanEditor } from "../../features/booleans/editor.tsx";
import { cameraEditor } from "../../features/cameras/editor.tsx";
import { camera2dEditor } from "../../features/cameras-2d/editor.tsx";
import { consoleEditor } from "../../features/console/editor.tsx";
import { controllerEditor } from "../../features/controllers/editor.tsx";
import { cookEditor } from "../../features/cook/editor.tsx";
import { environmentDraw } from "../../features/environment/draw.ts";
import { environmentEditor } from "../../features/environment/editor.tsx";
import { exportEditor } from "../../features/export/editor.tsx";
import { externalEditorPreferences } from "../../features/external-editor/editor.tsx";
import { foliageDraw } from "../../features/foliage/draw.ts";
import { foliageEditor } from "../../features/foliage/editor.tsx";
import { fontEditor } from "../../features/fonts/editor.tsx";
import { fractureEditor } from "../../features/fracture/editor.tsx";
import { gizmoEditor } from "../../features/gizmo/editor.tsx";
import { graphEditor } from "../../features/graph/editor.tsx";
import { guideEditor } from "../../features/guide/editor.tsx";
import { handleEditor } from "../../features/handles/editor.tsx";
import { hierarchyEditor } from "../../features/hierarchy/editor.tsx";
import { historyEditor } from "../../features/history/editor.tsx";
import { imageEditor } from "../../features/images/editor.tsx";
import { inspectorEditor } from "../../features/inspector/editor.tsx";
import { interfaceDraw } from "../../features/interfaces/draw.ts";
import { interfaceEditor } from "../../features/interfaces/editor.tsx";
import { keymapEditor } from "../../features/keymap/editor.tsx";
import { layoutEditor } from "../../features/layouts/editor.tsx";
import { lightDraw } from "../../features/lights/draw.ts";
import { lightEditor } from "../../features/lights/editor.tsx";
import { light2dDraw } from "../../features/lights-2d/draw.ts";
import { light2dEditor } from "../../features/lights-2d/editor.tsx";
import { materialDraw } from "../../features/materials/draw.ts";
import { materialEditor } from "../../features/materials/editor.tsx";
import { measureEditor } from "../../features/measure/editor.tsx";
import { meshEditingEditor } from "../../features/mesh-editing/editor.tsx";
import { meshEditor } from "../../features/meshes/editor.tsx";
import { modelViewerEditor } from "../../features/model-viewer/editor.tsx";
import { modelDraw } from "../../features/models/draw.ts";
import { navigationEditor } from "../../features/navigation/editor.tsx";
import { navmeshEditor } from "../../features/navmesh/editor.tsx";
import { paintDraw } from "../../features/paint/draw.ts";
import { paintEditor } from "../../features/paint/editor.tsx";
import { paletteEditor } from "../../features/palette/editor.tsx";
import { particleDraw } from "../../features/particles/draw.ts";
import { particleEditor } from "../../features/particles/editor.tsx";
import { colliderViewEditor, physicsEditor } from "../../features/physics/editor.tsx";
import { playEditor } from "../../features/play/editor.tsx";
import { pluginEditor } from "../../features/plugins/editor.tsx";
import { prefabEditor } from "../../features/prefabs/editor.tsx";
import { problemsEditor } from "../../features/problems/editor.tsx";
import { profilerEditor } from "../../features/profiler/editor.tsx";
import { projectSettingsEditor } from "../../features/project-settings/editor.tsx";
import { recoveryEditor } from "../../features/recovery/editor.tsx";
import { renderingDraw } from "../../features/rendering/draw.ts";
import { renderingEditor } from "../../features/rendering/editor.tsx";
import { rigEditor } from "../../features/rigs/editor.tsx";
import { sceneFileEditor } from "../../features/scene-files/editor.tsx";
import { scopeEditor } from "../../features/scopes/editor.tsx";
import { scriptEditor } from "../../features/scripts/editor.tsx";
import { selectEditor } from "../../features/select/editor.tsx";
import { shaderDraw } from "../../features/shaders/draw.ts";
import { shaderEditor } from "../../features/shaders/editor.tsx";
import { shapeEditor } from "../../features/shapes/editor.tsx";
import { simulateEditor } from "../../features/simulate/editor.tsx";
import { snappingEditor } from "../../features/snapping/editor.tsx";
import { soundDesigner } from "../../features/sound-designer/editor.tsx";
import { soundEditor } from "../../features/sound-editor/editor.tsx";
import { spriteEditor } from "../../features/sprites/editor.tsx";
import { terrainDraw } from "../../features/terrain/draw.ts";
import { terrainEditor } from "../../features/terrain/editor.tsx";
import { textDraw } from "../../features/text/draw.ts";
import { textMenus } from "../../features/text/editor.tsx";
import { textEditor } from "../../features/text-editor/editor.tsx";
import { textureEditor } from "../../features/textures/editor.tsx";
import { themeCommands } from "../../features/themes/commands.ts";
import { themeEditor, themeLook } from "../../features/themes/editor.tsx";
import { thumbnailEditor } from "../../features/thumbnails/editor.tsx";
import { toolEditor } from "../../features/tools/editor.tsx";
import { viewModeEditor } from "../../features/view-modes/editor.tsx";
import { viewportEditor } from "../../features/viewport/editor.tsx";
import type { Plugin } from "../../plugin/index.ts";
import { standardIcons } from "../../ui/index.ts";
import { headlessPlugins } from "../headless-plugins.ts";
import { serverBuilder } from "./server-builder.ts";

/** What the project browser needs to look like the editor. */
export const lookPlugins: readonly Plugin[] = [standardIcons, themeCommands, themeLook];

/** What a page that only plays needs. */
export const playerPlugins: readonly Plugin[] = [
  ...headlessPlugins,
  materialDraw,
  shaderDraw,
  lightDraw,
  environmentDraw,
  renderingDraw,
  light2dDraw,
  modelDraw,
  terrainDraw,
  foliageDraw,
  paintDraw,
  particleDraw,
  interfaceDraw,
  textDraw,
];

/** Every feature of the editor. Panels and bar items appear in this order. */
export const webPlugins: readonly Plugin[] = [
  ...playerPlugins,
  ...lookPlugins,
  viewportEditor,
  navigationEditor,
  viewModeEditor,
  selectEditor,
  scopeEditor,
  gizmoEditor,
  snappingEditor,
  handleEditor,
  measureEditor,
  booleanEditor,
  meshEditor,
  shapeEditor,
  lightEditor,
  cameraEditor,
  imageEditor,
  spriteEditor,
  light2dEditor,
  camera2dEditor,
  audioEditor,
  thumbnailEditor,
  toolEditor,
  layoutEditor,
  textEditor,
  bookmarkEditor,
  paletteEditor,
  keymapEditor,
  themeEditor,
  externalEditorPreferences,
  projectSettingsEditor,
  pluginEditor,
  prefabEditor,
  sceneFileEditor,
  recoveryEditor,
  guideEditor,
  exportEditor,
  hierarchyEditor,
  inspectorEditor,
  assetEditorBase,
  materialEditor,
  graphEditor,
  shaderEditor,
  physicsEditor,
  colliderViewEditor,
  controllerEditor,
  meshEditingEditor,
  blockoutEditor,
  terrainEditor,
  foliageEditor,
  paintEditor,
  navmeshEditor,
  textureEditor,
  environmentEditor,
  renderingEditor,
  rigEditor,
  blackboardEditor,
  fontEditor,
  textMenus,
  interfaceEditor,
  animationEditor,
  assetsEditor,
  modelViewerEditor,
  soundEditor,
  soundDesigner,
  fractureEditor,
  consoleEditor,
  problemsEditor,
  historyEditor,
  profilerEditor,
  simulateEditor,
  playEditor,
  particleEditor,
  scriptEditor,
  serverBuilder,
  cookEditor,
];
