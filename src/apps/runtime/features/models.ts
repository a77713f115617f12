import { modelDraw } from "../../../features/models/draw.ts";
import { cookedModels } from "../../../features/models/step.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [cookedModels, modelDraw] };
