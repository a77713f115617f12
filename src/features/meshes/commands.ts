import { z } from "zod";
import { own } from "../../document/index.ts";
import { type Check, checks, commands, defineCommand } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { collidersOf } from "../../scene/index.ts";
import { EditableMesh, meshProblem, meshSchema } from "./schema.ts";

export { writeSolid } from "./write-solid.ts";

const brokenMesh: Check = {
  id: "broken-mesh",
  node({ record }, { report }) {
    const stored = own(record.components, EditableMesh.name);
    const problem = stored && meshProblem(stored);
    if (problem) report({ severity: "error", message: `Its mesh can't be read: ${problem}.` });
  },
};

const listColliders = defineCommand({
  id: "node.colliders",
  title: "List Colliders",
  unlisted: true,
  args: z.strictObject({ id: z.string() }),
  async run({ editor, tab: { scene } }, { id }) {
    await editor.project.work.settled();
    return collidersOf(scene, scene.requireNode(id));
  },
});

export const meshCommands = definePlugin({
  id: "meshes/commands",
  requires: [meshSchema.id],
  activate(context) {
    context.add(checks, brokenMesh);
    context.add(commands, listColliders);
  },
});
