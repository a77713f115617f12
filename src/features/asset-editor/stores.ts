import {
  decodeText,
  type Fields,
  isObject,
  type JsonObject,
  readResourceFile,
  resourceTypes,
  stableText,
  writeResourceFile,
} from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { FileConflictError, readJsonObject, SIDECAR_SUFFIX } from "../../project/index.ts";
import { FILE_RESOURCES } from "../../scene/index.ts";
import { fileResources, unsavedResources } from "../resources/commands.ts";
import { type AssetStore, MAIN_RECORD } from "./asset-session.ts";

/** A resource in a file of its own. Scenes show its unsaved edits. */
export function resourceStore(editor: Editor): AssetStore {
  const { registry, project } = editor;
  return {
    async read(path) {
      const file = await project.files.read(path);
      if (!file) throw new UserError(`${path} does not exist.`);
      const { warnings = [], ...content } = readResourceFile(registry, decodeText(file.bytes, path), path);
      for (const warning of warnings) editor.log.warn(warning);
      return { ...content, version: file.version };
    },
    write(path, content, version) {
      const bytes = new TextEncoder().encode(writeResourceFile(registry, content));
      return project.files.write(path, bytes, version === undefined ? "any" : { version });
    },
    fieldsOf: ({ type }) => registry.find(resourceTypes, type)?.fields,
    show(path, content) {
      const unsaved = editor.service(unsavedResources);
      if (content) unsaved.set(path, () => writeResourceFile(registry, content));
      else unsaved.delete(path);
      const resources = content && fileResources(path, content.main, content.inline);
      project.assets.libraryOf(FILE_RESOURCES).standIn(path, resources && (() => resources));
    },
  };
}

function settingsIn(sidecar: JsonObject | undefined): JsonObject {
  return isObject(sidecar?.import) ? sidecar.import : {};
}

/** The import settings in a foreign file's sidecar. Only they can conflict, and the rest of the sidecar is kept. */
export function importSettingsStore({ project }: Editor, fields: Fields): AssetStore {
  return {
    async read(path) {
      if (!project.listing.value.has(path)) await project.refresh();
      if (!project.listing.value.has(path)) throw new UserError(`${path} does not exist.`);
      const values = settingsIn(await readJsonObject(project.files, path + SIDECAR_SUFFIX));
      const main = { ...values, id: MAIN_RECORD, type: "ImportSettings" };
      return { main, inline: [], version: stableText(values) };
    },
    async write(path, { main: { id: _id, type: _type, ...values } }, version) {
      await project.ids.updateSidecar(path, (sidecar) => {
        if (version !== undefined && version !== stableText(settingsIn(sidecar)))
          throw new FileConflictError(path + SIDECAR_SUFFIX, { version });
        return { ...sidecar, import: values };
      });
      return stableText(values);
    },
    fieldsOf: () => fields,
  };
}
