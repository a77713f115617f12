import { Vector3 } from "three";
import { z } from "zod";
import { checks, commands, defineCommand, vec3Argument } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { gltfComponentWriters, gltfSceneWriters } from "../../project/index.ts";
import { baking } from "./baking.ts";
import { navmeshChecks } from "./checks.ts";
import { navmeshComponentWriters, navmeshSceneWriter } from "./gltf-writers.ts";
import { addNavmeshMode } from "./mode.ts";
import { openNavmesh } from "./open-navmesh.ts";
import { navmeshSchema } from "./schema.ts";
import { statusOf } from "./status.ts";

const bake = defineCommand({
  id: "navmesh.bake",
  title: "Bake Navmesh",
  description:
    "Bakes the active scene's navmesh from its static colliders, as one edit. The fields of its Navmesh component say for what agent, and a node with one is added if there is none. Gives {id, tiles, polygons, warnings}, or nothing if it was cancelled.",
  needsRest: true,
  disabled(editor) {
    if (editor.tab.scene.is2d) return "A 2D scene has no navmesh";
    return editor.service(baking).progress.value === undefined ? undefined : "A bake is under way";
  },
  async run({ editor, tab }) {
    const report = await editor.service(baking).run(tab);
    for (const warning of report?.warnings ?? []) editor.log.warn(warning);
    editor.remarked.emit(
      report
        ? `Baked a navmesh of ${report.polygons.toLocaleString("en")} polygons`
        : "The bake was cancelled",
    );
    return report;
  },
});

const cancel = defineCommand({
  id: "navmesh.cancel",
  title: "Cancel Navmesh Bake",
  needsBrowser: true,
  disabled: (editor) =>
    editor.service(baking).progress.value === undefined ? "Nothing is being baked" : undefined,
  run: ({ editor }) => editor.service(baking).cancel(),
});

const path = defineCommand({
  id: "navmesh.path",
  title: "Find a Path",
  description:
    "Gives the way over the baked navmesh between the world points from and to, as {points, links, length, complete, stale}. links are the indices of the points at which a link begins. A path that is not complete ends as near as it gets.",
  readOnly: true,
  args: z.strictObject({ from: vec3Argument, to: vec3Argument }),
  async run({ editor, tab: { scene } }, { from, to }) {
    const { pathfinder, faults } = await openNavmesh(scene, editor.project);
    const found = pathfinder?.findPath(new Vector3(...from), new Vector3(...to));
    const start = pathfinder?.nearest(new Vector3(...from));
    pathfinder?.dispose();
    if (faults[0]) throw new UserError(faults[0]);
    if (!pathfinder) throw new UserError("The scene has no navmesh. Bake one first.");
    if (!found) throw new UserError(`The ${start ? "goal" : "start"} is not near the navmesh.`);
    return {
      ...found,
      points: found.points.map((point) => point.toArray()),
      stale: statusOf(scene) === "stale",
    };
  },
});

export const navmeshCommands = definePlugin({
  id: "navmesh/commands",
  requires: [navmeshSchema.id, "physics/schema"],
  activate(context) {
    context.add(commands, bake, cancel, path);
    context.add(checks, ...navmeshChecks);
    context.add(gltfSceneWriters, navmeshSceneWriter);
    context.add(gltfComponentWriters, ...navmeshComponentWriters);
    addNavmeshMode(context);
  },
});
