import { randomId } from "../../document/index.ts";
import { type Check, checks, commands, defineCommand, menuItems } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { type GltfComponentWriter, gltfComponentWriters } from "../../project/index.ts";
import { addNode } from "../../scene/index.ts";
import { Camera, textureNameOf } from "../cameras/schema.ts";
import { ReflectionProbe, Rendering, renderingSchema } from "./schema.ts";

const NOT_FLAT = "A 2D scene has no shadows, reflections or tone mapping";

const edit = defineCommand({
  id: "rendering.edit",
  title: "Edit Rendering Settings",
  needsBrowser: true,
  disabled: ({ tab }) => (tab.scene.is2d ? NOT_FLAT : undefined),
  run({ tab: { scene, selection } }) {
    if (scene.is2d) throw new UserError(`${NOT_FLAT}.`);
    const all = [...scene.withComponent(Rendering.name)].filter((node) => !node.isInner);
    const existing = all.find((node) => !node.hidden) ?? all[0];
    if (existing) {
      selection.set([existing]);
      return existing.id;
    }
    return scene.document.transact("Add Rendering", (transaction) => {
      const record = { id: randomId(), name: Rendering.title, components: { [Rendering.name]: {} } };
      const node = addNode(transaction, scene, record);
      selection.setWithin(transaction, [node]);
      return node.id;
    });
  },
});

const missingCamera: Check = {
  id: "camera-texture",
  resource({ cameraTexture: name }, { nodesWith, watchScene, report }) {
    if (typeof name !== "string" || name === "") return;
    watchScene();
    if ([...nodesWith(Camera.name)].some((node) => textureNameOf(node) === name)) return;
    const message = `No camera renders to the texture "${name}", so this material is black. Give a camera that name under Render to Texture.`;
    report({ severity: "warning", message });
  },
};

function notCarried(component: string, what: string): GltfComponentWriter {
  return {
    component,
    write: (_stored, _target, output) =>
      output.warn(`glTF has no ${what}: the values are only in the node's extras.`),
  };
}

export const renderingCommands = definePlugin({
  id: "rendering/commands",
  requires: [renderingSchema.id],
  activate(context) {
    context.add(commands, edit);
    context.add(checks, missingCamera);
    context.add(
      gltfComponentWriters,
      notCarried(Rendering.name, "rendering settings"),
      notCarried(ReflectionProbe.name, "reflection probes"),
    );
    for (const [menu, group, label] of [
      ["create", "3 lights", "Rendering Settings"],
      ["view-mode", "3 settings", "Scene's Rendering…"],
    ] as const) {
      context.add(menuItems, {
        menu,
        group,
        label,
        icon: "rendering",
        command: edit.id,
        shown: ({ tab }) => !tab.scene.is2d,
      });
    }
  },
});
