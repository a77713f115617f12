import { blackboardSchema } from "../../../features/blackboards/schema.ts";
import { interfaceDraw } from "../../../features/interfaces/draw.ts";
import { interfaceSchema } from "../../../features/interfaces/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [blackboardSchema, interfaceSchema, interfaceDraw] };
