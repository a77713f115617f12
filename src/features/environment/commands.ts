import { z } from "zod";
import { type AssetReference, randomId } from "../../document/index.ts";
import { commands, defineCommand, menuItems } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import {
  fileNameOf,
  type GltfComponentWriter,
  gltfComponentWriters,
  normalisePath,
  type Project,
} from "../../project/index.ts";
import { addNode, setNodeValue } from "../../scene/index.ts";
import { PANORAMA, textureSchema } from "../textures/schema.ts";
import { Environment, environmentSchema } from "./schema.ts";

/** Rejects if the file is broken, before anything is changed. */
function referToPanorama({ work, assets, ids }: Project, path: string): Promise<AssetReference> {
  return work.run(`Reading ${fileNameOf(path)}`, async () => {
    await assets.load(PANORAMA, path);
    const reference = await ids.referTo(path);
    await ids.writeSidecars();
    return reference;
  });
}

const NOT_FLAT = "A 2D scene has no sky, fog or exposure";

const edit = defineCommand({
  id: "environment.edit",
  title: "Edit Environment",
  args: z.strictObject({ hdr: z.string().optional() }),
  disabled: ({ tab }) => (tab.scene.is2d ? NOT_FLAT : undefined),
  async run({ editor, tab: { scene, selection } }, { hdr }) {
    if (scene.is2d) throw new UserError(`${NOT_FLAT}.`);
    const panorama =
      hdr === undefined ? undefined : await referToPanorama(editor.project, normalisePath(hdr));
    const all = [...scene.withComponent(Environment.name)].filter((node) => !node.isInner);
    const existing = all.find((node) => !node.hidden) ?? all[0];
    if (existing && !panorama) {
      selection.set([existing]);
      return existing.id;
    }
    return scene.document.transact(panorama ? "Set HDR" : "Add Environment", (transaction) => {
      const record = { id: randomId(), name: Environment.title, components: { [Environment.name]: {} } };
      const node = existing ?? addNode(transaction, scene, record);
      if (panorama) setNodeValue(transaction, scene, node, ["components", Environment.name, "hdr"], panorama);
      selection.setWithin(transaction, [node]);
      return node.id;
    });
  },
});

const writer: GltfComponentWriter = {
  component: Environment.name,
  write: (_stored, _target, output) =>
    output.warn(
      "glTF has no sky, HDR lighting, fog or exposure: the environment's values are only in its node's extras.",
    ),
};

export const environmentCommands = definePlugin({
  id: "environment/commands",
  requires: [environmentSchema.id, textureSchema.id],
  activate(context) {
    context.add(commands, edit);
    context.add(gltfComponentWriters, writer);
    context.add(menuItems, {
      menu: "create",
      group: "3 lights",
      label: Environment.title,
      icon: "image",
      command: edit.id,
      shown: ({ tab }) => !tab.scene.is2d,
    });
  },
});
