import { definePlugin } from "../../plugin/index.ts";
import { partStylers } from "../../render/index.ts";
import { Paint } from "./component.ts";
import { PaintStyle } from "./paint-style.ts";
import { paintSchema } from "./schema.ts";

export const paintDraw = definePlugin({
  id: "paint/draw",
  requires: [paintSchema.id],
  activate: (context) =>
    context.add(partStylers, { component: Paint.name, create: (node, host) => new PaintStyle(node, host) }),
});
