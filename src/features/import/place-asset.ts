import { z } from "zod";
import type { Space } from "../../document/index.ts";
import { defineCommand, type Editor, vec3Argument } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import {
  fileNameOf,
  findPlacer,
  normalisePath,
  placedNameOf,
  placingProblem,
  renumberCopies,
} from "../../project/index.ts";

async function requirePlaceable({ project, registry }: Editor, path: string, space: Space): Promise<void> {
  if (!project.listing.value.has(path)) await project.refresh();
  if (!project.listing.value.has(path))
    throw new UserError(`${path} is not in the project. Import it first.`);
  const problem = placingProblem(registry, path, space);
  if (problem) throw new UserError(problem);
}

export const placeAsset = defineCommand({
  id: "asset.place",
  title: "Place Asset",
  args: z.strictObject({ path: z.string(), at: vec3Argument.optional(), parent: z.string().optional() }),
  async run({ editor, tab }, { at, parent, ...args }) {
    const { ids, work } = editor.project;
    const path = normalisePath(args.path);
    const id = await work.run(`Placing ${fileNameOf(path)}`, async () => {
      await requirePlaceable(editor, path, tab.scene.space);
      // A copy that still has its original's id must not hand that id to this scene.
      await renumberCopies(editor.project, [(await ids.idOf(path)) ?? []].flat(), () => false);
      const node = {
        name: placedNameOf(editor.registry, path),
        ...findPlacer(editor.registry, path)?.nodeFor(await ids.referTo(path)),
      };
      if (editor.tab !== tab)
        throw new UserError(`${path} was not placed, because another scene was opened.`);
      const created = await editor.run("node.create", { node, at, parent });
      await ids.writeSidecars().catch((error: unknown) => {
        editor.log.warn(`${messageOf(error)} Saving the scene will try again.`);
      });
      return created;
    });
    // A script's next line may well name a node inside the model.
    await work.settled();
    return id;
  },
});
