import {
  type Cooker,
  hasSuffix,
  noteTypesOf,
  noteWhatWasLoaded,
  readJsonObject,
  SIDECAR_SUFFIX,
} from "../../project/index.ts";
import { openContainer } from "./gltf-container.ts";
import { createIO } from "./gltf-io.ts";
import { MODEL_SUFFIXES } from "./model-settings.ts";
import { buildTemplate } from "./model-template.ts";
import { markText, parseMarks } from "./node-marks.ts";
import { readModel } from "./read-model.ts";

const via = "its format";

/**
 * glTF ships as it is, so it keeps its compression and shares its side files with the rest of its kit. Any other
 * format becomes a GLB, so that no game needs its decoder.
 */
export const modelCooker: Cooker = {
  id: "models",
  takes: (path) => MODEL_SUFFIXES.some((suffix) => hasSuffix(path, suffix)),
  async cook(context) {
    const { path, bytes, files } = context;
    const marks = parseMarks((await readJsonObject(files, path + SIDECAR_SUFFIX))?.nodes);
    const model = await readModel(path, files, { marks });
    // Marks matter only where they give a node another id than its name would.
    const byName = buildTemplate(model.document, () => undefined, [], undefined).nodes;
    const needsMarks = [...model.nodes].some(([id, { source }]) => byName.get(id)?.source !== source);
    const sidecar = needsMarks ? { nodes: model.marks.map(markText) } : {};
    context.use("model file", via);
    if (hasSuffix(path, ".glb") || hasSuffix(path, ".gltf")) {
      const { extensionsUsed = [], extensionsRequired = [] } = openContainer(path, bytes).json;
      for (const name of [...extensionsUsed, ...extensionsRequired]) context.use(name, via);
      await noteWhatWasLoaded(context, model);
      return { bytes, sidecar };
    }
    noteTypesOf(context, model);
    return { bytes: await createIO().writeBinary(model.document), suffix: ".glb", sidecar };
  },
};
