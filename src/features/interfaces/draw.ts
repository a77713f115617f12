import { definePlugin } from "../../plugin/index.ts";
import { gameLayers } from "../play/draw.ts";
import { InterfaceLayer } from "./interface-layer.ts";
import { interfaceSchema } from "./schema.ts";

export const interfaceDraw = definePlugin({
  id: "interfaces/draw",
  requires: [interfaceSchema.id],
  activate: (context) =>
    context.add(gameLayers, { id: "interfaces", create: (host) => new InterfaceLayer(host) }),
});
