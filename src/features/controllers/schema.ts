import { componentTypes } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { cameraSchema } from "../cameras/schema.ts";
import { camera2dSchema } from "../cameras-2d/schema.ts";
import { physicsSchema } from "../physics/schema.ts";
import { shapeSchema } from "../shapes/schema.ts";
import { spriteSchema } from "../sprites/schema.ts";
import { FirstPersonController } from "./first-person.ts";
import { PlatformerController2D } from "./platformer.ts";
import { ThirdPersonController } from "./third-person.ts";

export { FirstPersonController, PlatformerController2D, ThirdPersonController };

export const CONTROLLERS = [FirstPersonController, ThirdPersonController, PlatformerController2D];

export const controllerSchema = definePlugin({
  id: "controllers/schema",
  requires: [physicsSchema.id, cameraSchema.id, camera2dSchema.id, shapeSchema.id, spriteSchema.id],
  activate: (context) => context.add(componentTypes, ...CONTROLLERS),
});
