import { lightDraw } from "../../../features/lights/draw.ts";
import { lightSchema } from "../../../features/lights/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [lightSchema, lightDraw] };
