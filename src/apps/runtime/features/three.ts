import * as three from "three";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { modules: { three } };
