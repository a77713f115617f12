import { blackboardSchema } from "../../../features/blackboards/schema.ts";
import { blackboardStep } from "../../../features/blackboards/step.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [blackboardSchema, blackboardStep] };
