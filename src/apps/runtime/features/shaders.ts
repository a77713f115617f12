import { cookedShaders, shaderDraw } from "../../../features/shaders/draw.ts";
import type { GameFeature } from "../game-feature.ts";
import { feature as materials } from "./materials.ts";

export const feature: GameFeature = { plugins: [...(materials.plugins ?? []), cookedShaders, shaderDraw] };
