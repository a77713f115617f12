import { type Check, checks } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type Cooker, cookers, gltfComponentWriters, hasSuffix } from "../../project/index.ts";
import { assetFactories } from "../asset-files/commands.ts";
import {
  documentLoader,
  INTERFACE_DOCUMENT,
  INTERFACE_SUFFIX,
  Interface,
  interfaceSchema,
} from "./schema.ts";
import { NEW_DOCUMENT } from "./template.ts";

const documentCheck: Check = {
  id: "interface-document",
  project({ editor: { project }, report, watch }) {
    const library = project.assets.libraryOf(INTERFACE_DOCUMENT);
    watch({ subscribe: (listener) => library.onChange(listener) });
    for (const path of project.listing.value.keys()) {
      const state = hasSuffix(path, INTERFACE_SUFFIX) ? library.stateOf({ path }) : undefined;
      if (state?.status === "ready") for (const problem of state.content.problems) report(problem);
    }
  },
};

const documentCooker: Cooker = {
  id: "interface-documents",
  takes: (path) => hasSuffix(path, INTERFACE_SUFFIX),
  async cook(context) {
    const { sheets, media, board, problems } = await documentLoader.load(
      context.path,
      context.files,
      context.project,
    );
    for (const path of [...sheets.keys(), ...media.keys(), ...(board ? [board.path] : [])])
      await context.need({ path }, "its markup");
    for (const { severity, path, line, message } of problems)
      context[severity === "error" ? "refuse" : "warn"](`${path}:${line}: ${message}`);
    return { bytes: context.bytes };
  },
};

export const interfaceCommands = definePlugin({
  id: "interfaces/commands",
  requires: [interfaceSchema.id],
  activate(context) {
    context.add(checks, documentCheck);
    context.add(cookers, documentCooker);
    context.add(assetFactories, {
      type: INTERFACE_DOCUMENT.name,
      title: "Interface Document",
      suffix: INTERFACE_SUFFIX,
      icon: "interface",
      content: () => NEW_DOCUMENT,
    });
    context.add(gltfComponentWriters, {
      component: Interface.name,
      write: (_stored, _target, output) =>
        output.warn("glTF has no interfaces: they are only in extras, and their documents are left out."),
    });
  },
});
