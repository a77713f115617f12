import {
  decodeText,
  type ResourceRecord,
  readInlineResources,
  readPlinthFile,
  readResourceFile,
  seenFromOutside,
} from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type AssetLoader, hasSuffix, SCENE_SUFFIX } from "../../project/index.ts";
import { FILE_RESOURCES, type FileResources } from "../../scene/index.ts";

export function fileResources(
  path: string,
  main: ResourceRecord | undefined,
  inline: Iterable<ResourceRecord>,
): FileResources {
  return {
    main: main && seenFromOutside(main, path),
    inline: new Map(Array.from(inline, (record) => [record.id, seenFromOutside(record, path)])),
  };
}

/** Reads a resource's own file, or just the inline resources of a scene. */
export const resourceFileLoader: AssetLoader<FileResources> = {
  id: "resources",
  type: FILE_RESOURCES,
  suffixes: [".json"],
  async load(path, files, { registry }) {
    const file = await files.read(path);
    if (!file) throw new UserError(`${path} is missing.`);
    const text = decodeText(file.bytes, path);
    if (!hasSuffix(path, SCENE_SUFFIX)) {
      const { main, inline } = readResourceFile(registry, text, path);
      return fileResources(path, main, inline);
    }
    return fileResources(
      path,
      undefined,
      readInlineResources(registry, readPlinthFile(text, path, "a scene")),
    );
  },
};
