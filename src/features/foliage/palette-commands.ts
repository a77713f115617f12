import { MathUtils, Vector3 } from "three";
import { z } from "zod";
import { type AssetReference, defaultsOf, type JsonObject } from "../../document/index.ts";
import { type Dialogs, defineCommand, type Editor, type SceneEdit } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { fileNameOf, findTemplateLoader, normalisePath, placingProblem } from "../../project/index.ts";
import { boundsOfModel } from "../../scene/index.ts";
import { checkedValues } from "../brush/commands.ts";
import { Terrain } from "../terrain/schema.ts";
import { Foliage, foliageOf, KIND_FIELDS, KINDS_PATH, type Kind, nameOfKind } from "./component.ts";
import { FoliageDraft } from "./foliage-draft.ts";
import { chosenKind, currentFoliage, kindsOf, LAST_KIND, requireFoliage } from "./foliage-targets.ts";
import { countPlants } from "./read-cells.ts";

const id = z.string().optional();

export function canBePlanted({ registry, tab }: Editor, path: string): boolean {
  return (
    findTemplateLoader(registry, path) !== undefined &&
    !placingProblem(registry, path, "3d") &&
    path !== tab.path
  );
}

async function askForModel(editor: Editor, dialogs: Dialogs | undefined): Promise<string | undefined> {
  if (!dialogs) throw new UserError('foliage.addKind needs {"path": …}.');
  const items = [...editor.project.listing.value.keys()].filter((path) => canBePlanted(editor, path)).sort();
  return dialogs.pick({
    title: "Choose a Model or Prefab",
    items,
    empty: "No model or prefab matches. Import one in Assets.",
  });
}

function referToModel(editor: Editor, path: string): Promise<AssetReference> {
  const { work, templates, ids } = editor.project;
  if (!canBePlanted(editor, path))
    throw new UserError(`${path} is not a model, nor a 3D prefab other than this scene.`);
  return work.run(`Reading ${fileNameOf(path)}`, async () => {
    if ((await templates.load(path)).scene?.space === "2d") throw new UserError(`${path} is a 2D scene.`);
    const reference = await ids.referTo(path);
    await ids.writeSidecars();
    templates.stateOf(reference);
    return reference;
  });
}

/** Grass and trees want very different numbers, and a model's size tells which it is. */
function settingsForSize(size: Vector3): Partial<Kind> {
  const width = Math.max(size.x, size.z, 0.05);
  const tidy = (value: number): number => Number(value.toPrecision(2));
  return {
    density: tidy(MathUtils.clamp(20 / width ** 2, 0.05, 300)),
    spacing: tidy(Math.min(width * 0.7, 32)),
    cullDistance: tidy(MathUtils.clamp(Math.max(width, size.y) * 150, 120, 2000)),
    colliderRadius: tidy(Math.max(width / (size.y > width * 1.2 ? 8 : 2), 0.01)),
    colliderHeight: tidy(Math.max(size.y, 0.01)),
  };
}

/** It goes under the terrain, if there is one, so that the two move together. */
function addFoliageNode({ tab }: Editor, edit: SceneEdit): string {
  const parent = [...tab.scene.withComponent(Terrain.name)].find((node) => !node.isInner)?.id;
  return edit.add({ name: Foliage.title, ...(parent && { parent }), components: { [Foliage.name]: {} } });
}

export const addKind = defineCommand({
  id: "foliage.addKind",
  title: "Add to the Foliage Palette…",
  description: `Adds the model or prefab at "path" to the foliage palette, and makes the foliage node if there is none. With "replace", it becomes the model of that entry. "settings" takes ${Object.keys(KIND_FIELDS).slice(1).join(", ")}. Gives {id, kind}.`,
  needsRest: true,
  args: z.strictObject({
    id,
    path: z.string().optional(),
    replace: z.int().optional(),
    settings: z.record(z.string(), z.unknown()).default({}),
  }),
  disabled: ({ tab }) => (tab.scene.is2d ? "A 2D scene can have no foliage" : undefined),
  async run({ editor, tab, dialogs }, args) {
    if (tab.scene.is2d) throw new UserError("A 2D scene can have no foliage.");
    const settings: JsonObject = checkedValues("settings", KIND_FIELDS, args.settings);
    const path = args.path === undefined ? await askForModel(editor, dialogs) : normalisePath(args.path);
    if (path === undefined) return undefined;
    const source = await referToModel(editor, path);
    const boundsNow = (): Vector3 => boundsOfModel(tab.scene, source).getSize(new Vector3());
    // The first look begins the loading of whatever a prefab holds.
    boundsNow();
    await editor.project.work.loaded();
    if (editor.tab !== tab) throw new UserError("Another scene was opened meanwhile, so nothing was added.");
    const node = args.id === undefined ? currentFoliage(editor) : requireFoliage(editor, args.id);
    const kinds = kindsOf(node);
    const kind = args.replace ?? Math.max(0, ...kinds.map(({ number }) => number)) + 1;
    const replaced = node && args.replace !== undefined ? foliageOf(node).kinds[kind] : undefined;
    if (args.replace !== undefined && !replaced) throw new UserError(`The palette has no entry ${kind}.`);
    if (kind > LAST_KIND) throw new UserError("The palette is full.");
    const values = {
      ...(replaced ?? { ...defaultsOf(KIND_FIELDS), ...settingsForSize(boundsNow()) }),
      ...settings,
      source,
    };
    const edit = editor.beginEdit(
      replaced ? `Replace ${nameOfKind(replaced)}` : `Add ${nameOfKind(values)} to the Palette`,
    );
    const id = node?.id ?? addFoliageNode(editor, edit);
    edit.set(id, KINDS_PATH, { ...(node && foliageOf(node).kinds), [kind]: values });
    edit.commit();
    editor.service(chosenKind).set(kind);
    return { id, kind };
  },
});

export const removeKind = defineCommand({
  id: "foliage.removeKind",
  title: "Remove from the Foliage Palette",
  description: "Removes an entry of the foliage palette, by its number, with all its instances.",
  unlisted: true,
  needsRest: true,
  args: z.strictObject({ id, kind: z.int() }),
  async run({ editor, tab }, args) {
    await editor.project.work.loaded();
    const node = requireFoliage(editor, args.id);
    const { [args.kind]: kind, ...others } = foliageOf(node).kinds;
    if (!kind) throw new UserError(`The palette has no entry ${args.kind}.`);
    const draft = new FoliageDraft(tab, node);
    const count = draft.revise("all", (plant) => (plant.kind === args.kind ? "remove" : "keep"));
    const edit = editor.beginEdit(`Remove ${nameOfKind(kind)}`);
    edit.set(node.id, KINDS_PATH, others);
    draft.flush(edit);
    edit.commit();
    editor.remarked.emit(
      `Removed ${nameOfKind(kind)}${count > 0 ? `, of which there were ${count.toLocaleString("en")}` : ""}`,
    );
  },
});

export const count = defineCommand({
  id: "foliage.count",
  title: "Count Foliage",
  description: "Gives {kind, path, count} for each entry of the foliage palette.",
  unlisted: true,
  readOnly: true,
  args: z.strictObject({ id }),
  async run({ editor, tab }, args) {
    await editor.project.work.loaded();
    const node = requireFoliage(editor, args.id);
    const counts = countPlants(tab.scene.assets, foliageOf(node).cells);
    return kindsOf(node).map(({ number, source }) => ({
      kind: number,
      path: source?.path,
      count: counts.get(number) ?? 0,
    }));
  },
});
