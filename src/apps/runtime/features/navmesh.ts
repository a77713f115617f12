import { navmeshSchema } from "../../../features/navmesh/schema.ts";
import { navmeshStep } from "../../../features/navmesh/step.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [navmeshSchema, navmeshStep] };
