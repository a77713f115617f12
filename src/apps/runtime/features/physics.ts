import { physicsStep } from "../../../features/physics/step.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [physicsStep] };
