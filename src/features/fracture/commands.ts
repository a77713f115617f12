import { own } from "../../document/index.ts";
import { type Check, checks } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { gltfComponentWriters } from "../../project/index.ts";
import { Breakable, Fracture } from "./fracture.ts";
import { breakableOf } from "./pieces.ts";
import { fractureSchema } from "./schema.ts";

const fractureCheck: Check = {
  id: "fracture",
  node(node, { report, resource }) {
    const { fracture } = own(node.record.components, Breakable.name) ? breakableOf(node) : {};
    const record = fracture && resource(fracture);
    if (record && record.type !== Fracture.name)
      report({ severity: "error", message: `Its fracture is a ${record.type} and not a ${Fracture.name}.` });
  },
};

export const fractureCommands = definePlugin({
  id: "fracture/commands",
  requires: [fractureSchema.id],
  activate(context) {
    context.add(checks, fractureCheck);
    context.add(gltfComponentWriters, {
      component: Breakable.name,
      write: (_stored, _target, output) =>
        output.warn("glTF has no breaking: breakable objects are exported whole."),
    });
  },
});
