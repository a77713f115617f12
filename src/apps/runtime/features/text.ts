import { fontSchema } from "../../../features/fonts/schema.ts";
import { textDraw } from "../../../features/text/draw.ts";
import { textSchema } from "../../../features/text/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [fontSchema, textSchema, textDraw] };
