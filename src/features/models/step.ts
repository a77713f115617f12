// Models in a game, where the cooker has made them all glTF. It needs no Worker and no other format's decoder.
import { componentTypes } from "../../document/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import {
  type FileSystem,
  readImportSettings,
  readJsonObject,
  SIDECAR_SUFFIX,
  templateLoaders,
} from "../../project/index.ts";
import type { Template } from "../../scene/index.ts";
import { decodeGltf } from "./decode-gltf.ts";
import { MODEL_SETTINGS, MODEL_SUFFIXES } from "./model-settings.ts";
import { buildTemplate } from "./model-template.ts";
import { Morph } from "./morph.ts";
import { parseMarks } from "./node-marks.ts";
import { sideFileReader } from "./side-file-reader.ts";
import { simplifyModel } from "./simplify-model.ts";

const ignore = (): void => undefined;

async function loadCookedModel(path: string, files: FileSystem): Promise<Template> {
  const file = await files.read(path);
  if (!file) throw new UserError(`${path} is missing.`);
  const ask = sideFileReader(path, files);
  const document = await decodeGltf({ path, bytes: file.bytes, ask, report: ignore, lose: ignore });
  simplifyModel(document, ignore);
  const marks = parseMarks((await readJsonObject(files, path + SIDECAR_SUFFIX))?.nodes);
  return buildTemplate(document, ignore, marks, await readImportSettings(files, path, MODEL_SETTINGS));
}

export const cookedModels = definePlugin({
  id: "models/step",
  reserves: [],
  activate(context) {
    context.add(componentTypes, Morph);
    context.add(templateLoaders, {
      id: "gltf",
      suffixes: MODEL_SUFFIXES,
      space: "3d",
      load: loadCookedModel,
    });
  },
});
