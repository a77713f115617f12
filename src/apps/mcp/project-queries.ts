import { z } from "zod";
import { componentTypes, fieldsSchema, resourceTypes, type Schema } from "../../document/index.ts";
import { defineCommand, type SceneTab } from "../../editor/index.ts";
import { allFactories } from "../../features/asset-files/commands.ts";
import { checkWholeProject, type Problem } from "../../features/problems/commands.ts";
import { UserError } from "../../plugin/index.ts";
import { hasSuffix, SCENE_SUFFIX, SIDECAR_SUFFIX } from "../../project/index.ts";
import { PAGE_ARGUMENTS, pageOf } from "./paging.ts";

const MOST_SELECTED = 100;
const MOST_STEPS = 20;

function describeTab(tab: SceneTab): object {
  return {
    path: tab.path ?? null,
    space: tab.scene.space,
    nodes: tab.scene.nodes.size,
    unsaved: tab.dirty,
    changedOnDisk: tab.rival !== undefined,
  };
}

const state = defineCommand({
  id: "query.state",
  title: "Read the Editor's State",
  description:
    "Gives the project's settings, the active scene and the other open ones with whether they are unsaved, the selection, the last undo steps, and whether the scene is running. Start here.",
  readOnly: true,
  args: z.strictObject({}),
  run({ editor, tab }) {
    const { name, entry, scenes, input } = editor.project.manifest;
    const { labels, position, redoLabel } = tab.document.history;
    const { ids } = tab.selection;
    return {
      project: { name, entry, scenes, input },
      scene: describeTab(tab),
      otherOpenScenes: editor.tabs.all.value.filter((other) => other !== tab).map(describeTab),
      selection: { total: ids.length, ids: ids.slice(0, MOST_SELECTED) },
      history: { step: position, last: labels.slice(-MOST_STEPS), redo: redoLabel },
      state: editor.api.state,
    };
  },
});

const files = defineCommand({
  id: "query.files",
  title: "List Files",
  description:
    "Lists the project's files with their sizes in bytes, a page at a time, without the .meta.json sidecars. console_cat reads one.",
  readOnly: true,
  args: z.strictObject({
    contains: z.string().describe("A part of the path in any case, such as assets/ or .glb").default(""),
    ...PAGE_ARGUMENTS,
  }),
  run({ editor }, { contains, ...page }) {
    const wanted = [...editor.project.listing.value.values()].filter(
      ({ path }) => !hasSuffix(path, SIDECAR_SUFFIX) && path.toLowerCase().includes(contains.toLowerCase()),
    );
    return pageOf(wanted, page, ({ path, size }) => ({ path, size }));
  },
});

const scenes = defineCommand({
  id: "query.scenes",
  title: "List Scenes",
  description:
    "Lists the project's scene files, prefabs included, and marks the entry scene and the active one.",
  readOnly: true,
  args: z.strictObject(PAGE_ARGUMENTS),
  run({ editor: { project }, tab }, page) {
    const paths = [...project.listing.value.keys()].filter((path) => hasSuffix(path, SCENE_SUFFIX));
    return pageOf(paths, page, (path) => ({
      path,
      entry: path === project.manifest.entry || undefined,
      active: path === tab.path || undefined,
    }));
  },
});

function summaryOf({ name, space, exclusive, fieldNames }: Schema): object {
  return { name, space, exclusive, fields: fieldNames };
}

const types = defineCommand({
  id: "query.types",
  title: "List Component and Resource Types",
  description:
    "With no names, lists every component and resource type with its fields' names, the project's own included, and the types of asset_create. With names, gives those types' JSON Schemas, with defaults, ranges and units. A node holds one component of an exclusive group.",
  readOnly: true,
  args: z.strictObject({ names: z.array(z.string()).describe('Such as ["Shape", "Material"]').optional() }),
  run({ editor: { registry } }, { names }) {
    const [components, resources] = [registry.all(componentTypes), registry.all(resourceTypes)];
    if (!names) {
      const assets = allFactories(registry).map(({ type }) => type);
      return { components: components.map(summaryOf), resources: resources.map(summaryOf), assets };
    }
    const all = [...components, ...resources];
    return names.flatMap((name) => {
      const found = all.filter((type) => type.name === name);
      if (found.length === 0)
        throw new UserError(
          `There is no type "${name}". There are ${all.map((type) => type.name).join(", ")}.`,
        );
      return found.map((type) => ({
        name,
        kind: components.includes(type) ? "component" : "resource",
        schema: fieldsSchema(type.fields),
      }));
    });
  },
});

const problems = defineCommand({
  id: "query.problems",
  title: "List Problems",
  description:
    "Lists errors and warnings, such as broken references and unknown components, a page at a time, with the titles of the fixes that problems_fix takes.",
  readOnly: true,
  args: z.strictObject({
    scope: z
      .enum(["scene", "project"])
      .describe("The active scene as it is now, or every file as it is saved")
      .default("scene"),
    ...PAGE_ARGUMENTS,
  }),
  async run({ editor }, { scope, ...page }) {
    const found =
      scope === "project"
        ? await checkWholeProject(editor)
        : ((await editor.run("problems.list")) as Problem[]);
    return pageOf(found, page, ({ fixes, ...rest }) => ({
      ...rest,
      fixes: fixes?.map(({ title }) => title),
    }));
  },
});

export const projectQueries = [state, scenes, files, types, problems];
