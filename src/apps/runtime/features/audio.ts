import { SceneSound } from "../../../features/audio/draw.ts";
import { audioSchema } from "../../../features/audio/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [audioSchema], Sound: SceneSound };
