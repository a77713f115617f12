import { foliageDraw } from "../../../features/foliage/draw.ts";
import { foliageSchema } from "../../../features/foliage/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [foliageSchema, foliageDraw] };
