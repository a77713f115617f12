import { MathUtils, Matrix3, Vector3 } from "three";
import { z } from "zod";
import type { AssetReference, Vec2 } from "../../document/index.ts";
import { defineCommand, type Editor, type SceneEdit } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { normalisePath, stemOf } from "../../project/index.ts";
import { TEXTURE } from "../textures/schema.ts";
import { type Layer, MOST_LAYERS, Terrain } from "./component.ts";
import { STOCK_LAYERS } from "./create-terrain.ts";
import { dropLayer, mixIn } from "./layer-weights.ts";
import { requireLayer } from "./paint-tool.ts";
import { forTilesIn } from "./sheet.ts";
import { type Patch, SheetDraft } from "./sheet-draft.ts";
import { requireTerrain, whyNoTerrain } from "./terrain-targets.ts";
import { forSamplesIn, type Workpiece } from "./workpiece.ts";

export const LAYERS_PATH = `components.${Terrain.name}.layers`;

const id = z.string().optional();
const layerIndex = z.int().min(0);
const range = z.tuple([z.number(), z.number()]).refine(([low, high]) => low <= high, "the lower comes first");

async function referToTexture({ project }: Editor, path: string): Promise<AssetReference> {
  await project.assets.load(TEXTURE, path);
  const reference = await project.ids.referTo(path);
  await project.ids.writeSidecars();
  return reference;
}

export const addLayer = defineCommand({
  id: "terrain.addLayer",
  title: "Add Terrain Layer",
  description: 'Adds a layer to a terrain, and gives its number. "texture" is the path of an image.',
  needsRest: true,
  args: z.strictObject({
    id,
    name: z.string().optional(),
    color: z.string().optional(),
    texture: z.string().optional(),
  }),
  disabled: whyNoTerrain,
  async run({ editor }, args) {
    const path = args.texture === undefined ? undefined : normalisePath(args.texture);
    const texture = path === undefined ? null : await referToTexture(editor, path);
    const { node, ground } = await requireTerrain(editor, args.id);
    const { layers } = ground.values;
    if (layers.length >= MOST_LAYERS) throw new UserError(`A terrain has at most ${MOST_LAYERS} layers.`);
    const stock = STOCK_LAYERS.find(({ name }) => layers.every((other) => other.name !== name)) as Layer;
    const name = args.name ?? (path === undefined ? stock.name : stemOf(path));
    const color = args.color ?? (texture ? "#ffffff" : stock.color);
    const edit = editor.beginEdit(`Add Layer ${name}`);
    edit.set(node.id, LAYERS_PATH, [...layers, { ...stock, name, color, texture }]);
    edit.commit();
    return layers.length;
  },
});

/** Goes tile by tile, and opens the edit only when all of them have been worked out. */
function reweigh(
  { ground, node }: Workpiece,
  change: (patch: Patch) => void,
): ((edit: SceneEdit) => void) | undefined {
  const draft = new SheetDraft(ground.weights);
  let hasChanged = false;
  forTilesIn(ground.whole, (_column, _row, area) => {
    const patch = draft.read(area);
    change(patch);
    if (draft.write(patch)) hasChanged = true;
  });
  return hasChanged ? (edit) => draft.flush(edit, node.id) : undefined;
}

export const removeLayer = defineCommand({
  id: "terrain.removeLayer",
  title: "Remove Terrain Layer",
  description: "Removes a terrain's layer, by its number from 0. The first layer shows where it was.",
  unlisted: true,
  needsRest: true,
  args: z.strictObject({ id, layer: layerIndex }),
  async run({ editor }, args) {
    const piece = await requireTerrain(editor, args.id);
    const { layers } = piece.ground.values;
    const { name } = requireLayer(layers, args.layer);
    if (layers.length === 1) throw new UserError("A terrain needs one layer.");
    const write = reweigh(piece, (patch) => dropLayer(patch.samples, args.layer));
    const edit = editor.beginEdit(`Remove Layer ${name}`);
    edit.set(piece.node.id, LAYERS_PATH, layers.toSpliced(args.layer, 1));
    write?.(edit);
    edit.commit();
  },
});

/** 1 within the range, and fading to 0 over `blend` outside it. */
function within(value: number, limits: Vec2 | undefined, blend: number): number {
  const beyond = limits ? Math.max(limits[0] - value, value - limits[1]) : 0;
  return beyond <= 0 ? 1 : 1 - MathUtils.smoothstep(beyond, 0, blend);
}

export const fill = defineCommand({
  id: "terrain.fill",
  title: "Fill Terrain Layer",
  description:
    'Covers a terrain with a layer wherever the "slope" in degrees and the world "height" are within their ranges. Beyond them it fades out over "slopeBlend" and "heightBlend". Gives {changed}.',
  unlisted: true,
  needsRest: true,
  args: z.strictObject({
    id,
    layer: layerIndex,
    slope: range.optional(),
    height: range.optional(),
    slopeBlend: z.number().min(0).default(5),
    heightBlend: z.number().min(0).default(1),
  }),
  async run({ editor }, { id, layer, slope, height, slopeBlend, heightBlend }) {
    const piece = await requireTerrain(editor, id);
    const { ground, toWorld } = piece;
    const { name } = requireLayer(ground.values.layers, layer);
    if (ground.heights.problem)
      throw new UserError(`${ground.heights.problem} Until then, it can't be filled.`);
    const [vector, forNormals] = [new Vector3(), new Matrix3().getNormalMatrix(toWorld)];
    const write = reweigh(piece, (patch) =>
      forSamplesIn(patch.area, (column, row) => {
        const { y } = vector
          .set(ground.xOf(column), ground.heights.value(column, row), ground.zOf(row))
          .applyMatrix4(toWorld);
        const upright = Math.min(ground.normalOf(column, row, vector).applyNormalMatrix(forNormals).y, 1);
        const share =
          within(y, height, heightBlend) * within(Math.acos(upright) * MathUtils.RAD2DEG, slope, slopeBlend);
        mixIn(patch.samples, patch.indexOf(column, row), layer, share);
      }),
    );
    if (write) {
      const edit = editor.beginEdit(`Fill with ${name}`);
      write(edit);
      edit.commit();
    } else editor.remarked.emit(`No ground within these ranges is left to cover with ${name}`);
    return { changed: write !== undefined };
  },
});
