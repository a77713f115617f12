import {
  type Document,
  newResourceFileId,
  type ResourceRecord,
  resourceSuffix,
  resourceTable,
  titleCase,
  writeResourceFile,
} from "../../document/index.ts";
import type { Dialogs, Editor } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import { type Expectation, fileNameOf, freePath, pathWithSuffix } from "../../project/index.ts";
import { SceneResources } from "../../scene/index.ts";
import { findUsers } from "../asset-files/commands.ts";
import { DeepCopy } from "./copies.ts";
import { heldElsewhere } from "./held-elsewhere.ts";
import { inlineIdsIn, removeIfUnused, swapSlots } from "./slots.ts";

interface SaveRequest {
  readonly editor: Editor;
  readonly dialogs: Dialogs | undefined;
  readonly document: Document;
  readonly id: string;
  readonly path?: string | undefined;
  readonly overwrite?: boolean | undefined;
}

function requireInline({ document, id }: SaveRequest): ResourceRecord {
  const record = document.get(resourceTable, id);
  if (!record) throw new UserError(`There is no inline resource with the id "${id}".`);
  return record;
}

function askForPath(
  { editor, dialogs }: SaveRequest,
  { id, type }: ResourceRecord,
): Promise<string | undefined> {
  if (!dialogs) throw new UserError('resource.saveAs needs {"id": …, "path": …}.');
  const suffix = resourceSuffix(type);
  const stem = /^[0-9a-f]{12}$/.test(id) ? "new" : id;
  const check = (text: string): string | undefined => {
    try {
      return void pathWithSuffix(text, suffix);
    } catch (error) {
      return messageOf(error);
    }
  };
  const initial = freePath(`assets/${stem}${suffix}`, suffix, editor.project.listing.value.keys());
  return dialogs.askText({
    title: `Save ${titleCase(type)} as File`,
    label: "Path",
    initial,
    confirm: "Save",
    check,
  });
}

/** What the write may replace. Undefined if the person would rather not. */
async function clearTarget(
  { editor, dialogs, overwrite }: SaveRequest,
  path: string,
): Promise<Expectation | undefined> {
  const { project } = editor;
  await project.refresh();
  const existing = await project.files.read(path);
  if (!existing) return "absent";
  const users = await project.work.run("Looking for users", () => findUsers(editor, [path]));
  if (users.length > 0) {
    const names = users.map((user) => user.path).join(", ");
    throw new UserError(`${path} is in use by ${names}. Choose another name, or open it and edit it.`);
  }
  if (overwrite) return existing;
  if (!dialogs) throw new UserError(`${path} already exists. Pass {"overwrite": true} to replace it.`);
  const answer = await dialogs.choose({
    title: "Replace the file?",
    message: `${path} already exists, and nothing uses it. Undo will not bring its content back.`,
    choices: [{ id: "replace", label: "Replace", tone: "danger" }],
  });
  return answer && existing;
}

/** Waits for the inner resources that lie in other files, such as a prefab's. */
async function loadInner({ project }: Editor, resources: SceneResources, id: string): Promise<void> {
  // A set visits what is added to it on the way.
  const ids = new Set([id]);
  for (const res of ids) {
    if (resources.stateOf({ res }).status === "loading") await project.work.settled();
    for (const inner of inlineIdsIn(resources.get({ res }))) ids.add(inner);
  }
}

/**
 * Writes a deep copy of an inline resource to a file, and then gives every slot that held it the file, as one
 * undo step. The original is never changed, so Undo gives the document's earlier bytes back. Gives the path.
 */
export async function saveAsFile(request: SaveRequest): Promise<string | undefined> {
  const { editor, document, id } = request;
  const { project, registry } = editor;
  const { type } = requireInline(request);
  const given = request.path ?? (await askForPath(request, requireInline(request)));
  if (given === undefined) return undefined;
  const path = pathWithSuffix(given, resourceSuffix(type));
  const expected = await clearTarget(request, path);
  if (!expected) return undefined;

  const resources = new SceneResources(document, project.assets);
  const file = { asset: (await project.ids.idOf(path)) ?? newResourceFileId(), path };
  await loadInner(editor, resources, id);
  const original = requireInline(request);
  const { main, inner } = new DeepCopy(resources, { res: id }, file.asset, file);
  const bytes = new TextEncoder().encode(writeResourceFile(registry, { main, inline: inner }));
  await project.rearrange(
    `Saving ${path}`,
    async () => void (await project.files.write(path, bytes, expected)),
  );
  const keepsOriginal = (await heldElsewhere(editor, document, [id])).has(id);
  // Loaded before the swap, so that nothing blinks.
  project.reload(path);
  resources.stateOf(file);
  await project.work.settled();
  if (document.get(resourceTable, id) !== original)
    throw new UserError(
      `${path} was written, but the ${titleCase(type)} changed meanwhile, so it stays inline.`,
    );

  document.transact(`Save ${titleCase(type)} as ${fileNameOf(path)}`, (transaction) => {
    swapSlots(transaction, document, id, file);
    if (!keepsOriginal) removeIfUnused(transaction, document, id);
  });
  editor.log.info(`Saved ${path}.`);
  return path;
}
