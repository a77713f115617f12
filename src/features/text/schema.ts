import { componentTypes } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { colliderSources, defineMeshSource, meshSources } from "../../scene/index.ts";
import { fontSchema } from "../fonts/schema.ts";
import { Text, Text2D } from "./components.ts";
import { text2dParts, textParts } from "./text-parts.ts";

export { Text, Text2D };

export const textSchema = definePlugin({
  id: "text/schema",
  requires: [fontSchema.id],
  activate(context) {
    context.add(componentTypes, Text, Text2D);
    context.add(meshSources, defineMeshSource(Text, textParts), defineMeshSource(Text2D, text2dParts));
    // Or a label on a body, or in a prefab, would collide letter by letter.
    context.add(colliderSources, { component: Text.name, colliders: () => [] });
  },
});
