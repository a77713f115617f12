import { fractureSchema } from "../../../features/fracture/schema.ts";
import { fractureStep } from "../../../features/fracture/step.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [fractureSchema, fractureStep] };
