import { componentTypes, decodeText, defineComponent, field } from "../../document/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { type AssetLoader, assetLoaders, refuseLfsPointer } from "../../project/index.ts";
import { defineAssetType } from "../../scene/index.ts";
import { blackboardSchema } from "../blackboards/schema.ts";
import { type InterfaceDocument, readDocument } from "./read-document.ts";

export const INTERFACE_SUFFIX = ".ui.html";
export const INTERFACE_DOCUMENT = defineAssetType<InterfaceDocument>("InterfaceDocument");

export const Interface = defineComponent({
  name: "Interface",
  icon: "interface",
  tint: "green",
  omitDefaults: true,
  fields: {
    document: field.asset({
      type: INTERFACE_DOCUMENT.name,
      tooltip: "It shows over the game for as long as this node is not hidden",
    }),
    order: field.number({ min: -1000, max: 1000, integer: true, tooltip: "Higher is in front" }),
  },
});

export const documentLoader: AssetLoader<InterfaceDocument> = {
  id: "interface-document",
  type: INTERFACE_DOCUMENT,
  suffixes: [INTERFACE_SUFFIX],
  async load(path, files, { registry }) {
    const bytes = (await files.read(path))?.bytes;
    if (!bytes) throw new UserError(`${path} is missing.`);
    refuseLfsPointer(path, bytes);
    return readDocument(path, decodeText(bytes, path), files, registry);
  },
};

export const interfaceSchema = definePlugin({
  id: "interfaces/schema",
  requires: [blackboardSchema.id],
  activate(context) {
    context.add(componentTypes, Interface);
    context.add(assetLoaders, documentLoader);
  },
});
