import { audioSchema } from "../features/audio/schema.ts";
import { cameraCommands } from "../features/cameras/commands.ts";
import { cameraSchema } from "../features/cameras/schema.ts";
import { exportCommands } from "../features/export/commands.ts";
import { historyCommands } from "../features/history/commands.ts";
import { importCommands } from "../features/import/commands.ts";
import { lightCommands } from "../features/lights/commands.ts";
import { lightSchema } from "../features/lights/schema.ts";
import { materialCommands } from "../features/materials/commands.ts";
import { materialSchema } from "../features/materials/schema.ts";
import { modelCommands } from "../features/models/commands.ts";
import { modelSchema } from "../features/models/schema.ts";
import { nodeCommands } from "../features/nodes/commands.ts";
import { resourceCommands } from "../features/resources/commands.ts";
import { sceneFileCommands } from "../features/scene-files/commands.ts";
import { selectCommands } from "../features/select/commands.ts";
import { shapeCommands } from "../features/shapes/commands.ts";
import { shapeSchema } from "../features/shapes/schema.ts";
import { snappingCommands } from "../features/snapping/commands.ts";
import type { Plugin } from "../plugin/index.ts";

/** The features that need no browser. The command line runs these, and the editor adds to them. */
export const headlessPlugins: readonly Plugin[] = [
  materialSchema,
  shapeSchema,
  lightSchema,
  cameraSchema,
  audioSchema,
  modelSchema,
  sceneFileCommands,
  historyCommands,
  nodeCommands,
  resourceCommands,
  selectCommands,
  snappingCommands,
  modelCommands,
  importCommands,
  exportCommands,
  shapeCommands,
  materialCommands,
  lightCommands,
  cameraCommands,
];
