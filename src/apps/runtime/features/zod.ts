import * as zod from "zod";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { modules: { zod } };
