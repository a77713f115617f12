import { renderingDraw } from "../../../features/rendering/draw.ts";
import { renderingSchema } from "../../../features/rendering/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [renderingSchema, renderingDraw] };
