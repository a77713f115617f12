import { z } from "zod";
import {
  decodeText,
  describeMisfit,
  type Fields,
  fitsField,
  isObject,
  type JsonObject,
  own,
} from "../../document/index.ts";
import { commands, defineCommand, type Editor, whileEditing } from "../../editor/index.ts";
import { definePlugin, type Registry, UserError } from "../../plugin/index.ts";
import {
  assetLoaders,
  findBySuffix,
  findTemplateLoader,
  freePath,
  holdsOwnId,
  kindSuffixOf,
  newIdFor,
  normalisePath,
  type Project,
  pathWithSuffix,
  readJsonObject,
  SIDECAR_SUFFIX,
  withJsonKeys,
} from "../../project/index.ts";
import { allFactories, assetFactories, sceneFactory } from "./factories.ts";
import { findUsers } from "./find-users.ts";
import { moveFiles } from "./move-files.ts";
import { destinationOf, planMoves } from "./move-plan.ts";
import { tidyAsFilesArrive, tidyIds } from "./tidy-ids.ts";

export { type AssetFactory, allFactories, assetFactories } from "./factories.ts";
export { type AssetUser, findUsers } from "./find-users.ts";
export { filesUnder } from "./move-plan.ts";

async function requireFile(project: Project, given: string): Promise<string> {
  const path = normalisePath(given);
  if (!project.listing.value.has(path)) await project.refresh();
  if (!project.listing.value.has(path)) throw new UserError(`${path} does not exist.`);
  return path;
}

const create = defineCommand({
  id: "asset.create",
  title: "Create Asset",
  args: z.strictObject({ type: z.string(), path: z.string() }),
  run({ editor: { registry, project } }, { type, path: given }) {
    const factories = allFactories(registry);
    const factory = factories.find((one) => one.type === type);
    if (!factory)
      throw new UserError(
        `There is no type "${type}". There are: ${factories.map((one) => one.type).join(", ")}.`,
      );
    const path = pathWithSuffix(given, factory.suffix);
    const write = async (): Promise<void> => {
      await project.files.write(path, new TextEncoder().encode(await factory.content(registry)), "absent");
    };
    return project.rearrange(`Creating ${path}`, write).then(() => path);
  },
});

async function move({ project, log }: Editor, from: readonly string[], to: string): Promise<string[]> {
  // A save that is under way would write to the old place.
  await project.work.settled();
  await project.ids.writeSidecars();
  await project.refresh();
  const wishes = from.map(normalisePath).map((path) => [path, destinationOf(project, path, to)] as const);
  const moving = async (): Promise<string[]> => moveFiles(project, await planMoves(project, wishes));
  for (const failure of await project.work.run("Moving files", moving)) log.warn(failure);
  await project.work.settled();
  return wishes.map(([, path]) => path);
}

const moveAsset = defineCommand({
  id: "asset.move",
  title: "Move Asset",
  args: z.strictObject({ from: z.union([z.string(), z.array(z.string())]), to: z.string() }),
  run: async ({ editor }, { from, to }) =>
    typeof from === "string"
      ? (await move(editor, [from], to))[0]
      : move(editor, from, `${to}/`.replace(/^\/$/, "")),
});

async function copyOf(project: Project, path: string): Promise<string> {
  const { registry, files, listing } = project;
  const copy = freePath(path, kindSuffixOf(registry, path), listing.value.keys());
  const file = await files.read(path);
  if (!file) throw new UserError(`${path} does not exist.`);
  const id = newIdFor(registry, path);
  const text = (): string => withJsonKeys(decodeText(file.bytes, path), { id });
  await files.write(
    copy,
    holdsOwnId(registry, path) ? new TextEncoder().encode(text()) : file.bytes,
    "absent",
  );
  const { id: _original, ...settings } = (await readJsonObject(files, path + SIDECAR_SUFFIX)) ?? {};
  if (Object.keys(settings).length > 0)
    await project.ids.updateSidecar(copy, (fresh) => ({ ...fresh, ...settings }));
  await project.refresh();
  return copy;
}

const duplicate = defineCommand({
  id: "asset.duplicate",
  title: "Duplicate Asset",
  args: z.strictObject({ path: z.string() }),
  run: ({ editor: { project } }, { path }) =>
    project.work.run("Copying", async () => copyOf(project, await requireFile(project, path))),
});

const users = defineCommand({
  id: "asset.users",
  title: "List an Asset's Users",
  args: z.strictObject({ path: z.string() }),
  run: ({ editor }, { path }) =>
    editor.project.work.run("Looking for users", async () =>
      findUsers(editor, [await requireFile(editor.project, path)]),
    ),
});

const reimport = defineCommand({
  id: "asset.reimport",
  title: "Reimport",
  args: z.strictObject({ path: z.string() }),
  async run({ editor: { project, remarked } }, args) {
    await project.refresh();
    const path = await requireFile(project, args.path);
    project.reload(path);
    await project.work.settled();
    remarked.emit(`Read ${path} again`);
  },
});

/** What can be set for a file, from all the loaders that read it. */
export function importSettingsOf(registry: Registry, path: string): Fields {
  const loaders = [
    findTemplateLoader(registry, path),
    ...registry.all(assetLoaders).map((one) => findBySuffix([one], path)),
  ];
  return Object.assign({}, ...loaders.map((loader) => loader?.settings));
}

const setImport = defineCommand({
  id: "asset.setImport",
  title: "Set Import Settings",
  args: z.strictObject({ path: z.string(), values: z.record(z.string(), z.json()) }),
  async run({ editor: { project, registry } }, args) {
    const path = await requireFile(project, args.path);
    const fields = importSettingsOf(registry, path);
    const values = args.values as JsonObject;
    for (const [name, value = null] of Object.entries(values)) {
      const spec = own(fields, name);
      if (!spec)
        throw new UserError(
          `${path} has no setting "${name}". It has: ${Object.keys(fields).join(", ") || "none"}.`,
        );
      if (!fitsField(spec, value)) throw new UserError(`${describeMisfit(name, spec, value)}.`);
    }
    await project.rearrange("Saving the settings", () =>
      project.ids.updateSidecar(path, (content) => ({
        ...content,
        import: { ...(isObject(content.import) && content.import), ...values },
      })),
    );
    await project.work.settled();
  },
});

const tidy = defineCommand({
  id: "asset.tidyIds",
  title: "Mend Asset Ids",
  unlisted: true,
  run: ({ editor }) => editor.project.work.run("Checking ids", () => tidyIds(editor)),
});

export const assetFileCommands = definePlugin({
  id: "asset-files/commands",
  activate(context) {
    context.add(commands, create, moveAsset, duplicate, users, reimport, setImport, tidy);
    context.add(
      assetFactories,
      sceneFactory("Scene", "Scene", "3d"),
      sceneFactory("Scene2D", "2D Scene", "2d"),
    );
    whileEditing(context, tidyAsFilesArrive);
  },
});
