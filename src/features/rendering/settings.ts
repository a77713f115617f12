import { own, readValues } from "../../document/index.ts";
import { rulingNode, type World } from "../../render/index.ts";
import { Rendering, type RenderingValues } from "./schema.ts";

export function settingsOf({ scene }: World): RenderingValues {
  return readValues(Rendering, own(rulingNode(scene, Rendering.name)?.record.components, Rendering.name));
}
