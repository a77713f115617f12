import * as library from "../../library/everywhere.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { modules: { "plinth-editor": library } };
