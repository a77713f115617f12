import { messageOf } from "../../plugin/index.ts";
import { type FileSystem, hasSuffix, type Importer } from "../../project/index.ts";
import { IMAGE_FILE_SUFFIXES, readImageFile } from "../images/schema.ts";
import { fbxTextureNames } from "./fbx-file.ts";
import { openContainer } from "./gltf-container.ts";
import { isDataUri, pathOfUri, urisOf } from "./gltf-uris.ts";
import { materialLibrariesOf, parseMtl } from "./mtl-file.ts";
import { readModel } from "./read-model.ts";

const BUFFER_SUFFIXES = [".bin", ".glbin", ".glbuf"];
/** Some are no glTF format, but exporters do refer to them, and the model can be placed without. */
const IMAGE_SUFFIXES = [".png", ".jpg", ".jpeg", ".webp", ".avif", ".ktx2", ".dds", ".tga", ".bmp", ".gif"];

const check: Importer["check"] = async (path, files, controls) => {
  const { losses } = await readModel(path, files, { showProgress: (work) => work(controls ?? {}) });
  return [...losses, ...(await imageProblems(files))];
};

/** A model is still of use with a bad texture, so these are warnings. */
async function imageProblems(files: FileSystem): Promise<string[]> {
  const images = (await files.list()).filter(({ path }) =>
    IMAGE_FILE_SUFFIXES.some((end) => hasSuffix(path, end)),
  );
  const outcomes = await Promise.allSettled(images.map(({ path }) => readImageFile(path, files)));
  return outcomes.flatMap((outcome) => (outcome.status === "rejected" ? messageOf(outcome.reason) : []));
}

export const modelImporters: readonly Importer[] = [
  {
    id: "gltf",
    suffixes: [".glb", ".gltf"],
    sideSuffixes: [...BUFFER_SUFFIXES, ...IMAGE_SUFFIXES],
    sideFiles: (name, bytes) =>
      urisOf(openContainer(name, bytes).json)
        .filter((uri) => !isDataUri(uri))
        .map(pathOfUri),
    check,
  },
  {
    id: "obj",
    suffixes: [".obj"],
    sideSuffixes: [".mtl", ...IMAGE_SUFFIXES],
    optionalSideFiles(name, bytes) {
      if (hasSuffix(name, ".obj")) return materialLibrariesOf(bytes);
      return hasSuffix(name, ".mtl")
        ? parseMtl(bytes).flatMap(({ maps }) => Object.values(maps).map(({ file }) => file))
        : [];
    },
    check,
  },
  { id: "stl", suffixes: [".stl"], check },
  {
    id: "fbx",
    suffixes: [".fbx"],
    sideSuffixes: IMAGE_SUFFIXES,
    optionalSideFiles: (name, bytes) => (hasSuffix(name, ".fbx") ? fbxTextureNames(bytes) : []),
    check,
  },
];
