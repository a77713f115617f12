import type { Scene } from "../../scene/index.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { Navmesh, navmeshNodeOf, valuesOn } from "./schema.ts";

export type NavmeshStatus = "unbaked" | "checking" | "stale" | "fresh";

/** It is "checking" while more than `mostNodes` have yet to be looked at. */
export function statusOf(scene: Scene, mostNodes?: number): NavmeshStatus {
  const { bakedFrom } = valuesOn(navmeshNodeOf(scene), Navmesh);
  if (bakedFrom === "") return "unbaked";
  const fingerprint = fingerprintOf(scene, mostNodes);
  if (fingerprint === undefined) return "checking";
  return fingerprint === bakedFrom ? "fresh" : "stale";
}
