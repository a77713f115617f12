import { cameraSchema } from "../features/cameras/schema.ts";
import { historyCommands } from "../features/history/commands.ts";
import { lightSchema } from "../features/lights/schema.ts";
import { materialSchema } from "../features/materials/schema.ts";
import { nodeCommands } from "../features/nodes/commands.ts";
import { resourceCommands } from "../features/resources/commands.ts";
import { sceneFileCommands } from "../features/scene-files/commands.ts";
import { selectCommands } from "../features/select/commands.ts";
import { shapeSchema } from "../features/shapes/schema.ts";
import type { Plugin } from "../plugin/index.ts";

/** The features that need no browser. The command line runs these, and the editor adds to them. */
export const headlessPlugins: readonly Plugin[] = [
  materialSchema,
  shapeSchema,
  lightSchema,
  cameraSchema,
  sceneFileCommands,
  historyCommands,
  nodeCommands,
  resourceCommands,
  selectCommands,
];
