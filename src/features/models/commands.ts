import { definePlugin } from "../../plugin/index.ts";
import { gltfInstanceWriters, gltfMaterialWriters, type Importer, importers } from "../../project/index.ts";
import { openContainer } from "./gltf-container.ts";
import { isDataUri, relativePathOf, urisOf } from "./gltf-uris.ts";
import { modelInstanceWriter, modelMaterialWriter } from "./model-export.ts";
import { isSurface } from "./primitive-geometry.ts";
import { readModel } from "./read-model.ts";
import { MODEL_SUFFIXES, modelSchema } from "./schema.ts";

const BUFFER_SUFFIXES = [".bin", ".glbin", ".glbuf"];
/** Some are no glTF format, but exporters do refer to them, and the model can be placed without. */
const IMAGE_SUFFIXES = [".png", ".jpg", ".jpeg", ".webp", ".avif", ".ktx2", ".dds", ".tga", ".bmp", ".gif"];

const gltfImporter: Importer = {
  id: "gltf",
  suffixes: MODEL_SUFFIXES,
  sideSuffixes: [...BUFFER_SUFFIXES, ...IMAGE_SUFFIXES],
  sideFiles: (name, bytes) =>
    urisOf(openContainer(name, bytes).json)
      .filter((uri) => !isDataUri(uri))
      .map((uri) => relativePathOf(name, uri)),
  async check(path, files) {
    const { document, losses } = await readModel(path, files);
    const primitives = document
      .getRoot()
      .listMeshes()
      .flatMap((mesh) => mesh.listPrimitives());
    if (primitives.every(isSurface)) return losses;
    return [...losses, `${path}: its points and lines are exported, but the editor does not draw them.`];
  },
};

export const modelCommands = definePlugin({
  id: "models/commands",
  requires: [modelSchema.id],
  activate(context) {
    context.add(importers, gltfImporter);
    context.add(gltfInstanceWriters, modelInstanceWriter);
    context.add(gltfMaterialWriters, modelMaterialWriter);
  },
});
