import { z } from "zod";
import { defineCommand, type Editor } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { fileNameOf, hasSuffix, normalisePath, SIDECAR_SUFFIX } from "../../project/index.ts";
import { LONGEST_SIDE, MOST_CELLS } from "./component.ts";
import { createTerrain } from "./create-terrain.ts";
import {
  describeRange,
  HEIGHTMAP_SUFFIXES,
  type Heightmap,
  readHeightmap,
  writeHeightmap,
} from "./heightmap-file.ts";
import { remakeTerrain } from "./remake-terrain.ts";
import { requireTerrain, whyNoTerrain } from "./terrain-targets.ts";

function loadHeightmap({ project }: Editor, path: string): Promise<Heightmap> {
  return project.work.run(`Reading ${fileNameOf(path)}`, async () => {
    const file = await project.files.read(path);
    if (!file) throw new UserError(`${path} is not in the project.`);
    return readHeightmap(path, file.bytes);
  });
}

export const create = defineCommand({
  id: "terrain.create",
  title: "Create Terrain",
  description:
    'Adds a terrain, centred on the origin, and gives its id. "size" is its longer side in metres. It is flat, with "cells" along each side, unless "heightmap" names a PNG or raw 16-bit file of the project, whose white is "height" metres high. With "replace", a terrain\'s id, that one gets the cells or the heightmap instead.',
  needsRest: true,
  args: z.strictObject({
    size: z.number().min(1).max(LONGEST_SIDE).optional(),
    cells: z.int().min(1).max(MOST_CELLS).optional(),
    heightmap: z.string().optional(),
    height: z.number().positive().max(LONGEST_SIDE).optional(),
    replace: z.string().optional(),
  }),
  disabled: ({ tab }) => (tab.scene.is2d ? "A 2D scene can have no terrain" : undefined),
  async run({ editor, tab }, { heightmap, replace, ...measures }) {
    if (heightmap === undefined && measures.height !== undefined)
      throw new UserError('"height" is that of white in a heightmap, so it needs "heightmap".');
    if (heightmap !== undefined && measures.cells !== undefined)
      throw new UserError('A heightmap brings its own cells, so leave out "cells".');
    if (replace !== undefined && measures.size !== undefined)
      throw new UserError('A terrain keeps its size under "replace", so leave out "size".');
    const map = heightmap === undefined ? undefined : await loadHeightmap(editor, normalisePath(heightmap));
    const replaced = replace === undefined ? undefined : await requireTerrain(editor, replace);
    if (editor.tab !== tab)
      throw new UserError("Another scene was opened meanwhile, so no terrain was made.");
    if (!replaced) return createTerrain(editor, { ...measures, map });
    remakeTerrain(editor, replaced, { ...measures, map });
    return replace;
  },
});

async function checkTarget({ project }: Editor, path: string): Promise<void> {
  if (!HEIGHTMAP_SUFFIXES.some((suffix) => hasSuffix(path, suffix)))
    throw new UserError(`Can't export to ${path}: the name must end in ${HEIGHTMAP_SUFFIXES.join(", ")}.`);
  await project.refresh();
  if (project.listing.value.has(path) && project.listing.value.has(path + SIDECAR_SUFFIX))
    throw new UserError(`Can't export to ${path}: it is an asset of the project. Choose another name.`);
}

export const exportHeightmap = defineCommand({
  id: "terrain.exportHeightmap",
  title: "Export Heightmap…",
  description:
    'Writes a terrain\'s heights to "path" as a 16-bit PNG, or raw if it ends in .r16 or .raw. Gives {path, range}, where "range" is the heights that black and white stand for.',
  needsRest: true,
  args: z.strictObject({ id: z.string().optional(), path: z.string().optional() }),
  disabled: whyNoTerrain,
  async run({ editor, dialogs }, args) {
    const { project } = editor;
    if (args.path === undefined && !dialogs)
      throw new UserError('terrain.exportHeightmap needs {"path": …}.');
    const { node, ground } = await requireTerrain(editor, args.id);
    const path = args.path === undefined ? `${node.label}.png` : normalisePath(args.path);
    if (args.path !== undefined) await checkTarget(editor, path);
    const range = await project.work.run(`Writing ${fileNameOf(path)}`, async () => {
      const { bytes, range } = await writeHeightmap(path, ground);
      if (args.path === undefined) dialogs?.offerFile(path, bytes);
      else await project.files.write(path, bytes, "any").then(() => project.refresh());
      return range;
    });
    const summary = `Exported ${path}. ${describeRange(range)}`;
    editor.log.info(summary);
    editor.remarked.emit(summary);
    return { path, range };
  },
});
