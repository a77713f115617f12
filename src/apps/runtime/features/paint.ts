import { paintDraw } from "../../../features/paint/draw.ts";
import { paintSchema } from "../../../features/paint/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [paintSchema, paintDraw] };
