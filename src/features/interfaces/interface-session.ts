import type { JsonObject } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { Cell, disposeAll } from "../../plugin/index.ts";
import { openText, type TextSession } from "../text-editor/editor.tsx";
import { type InterfaceDocument, readDocument } from "./read-document.ts";
import { INTERFACE_DOCUMENT } from "./schema.ts";

export type InterfaceSession = TextSession & {
  /** The text as it stands, with the files that it names. */
  readonly content: Cell<InterfaceDocument>;
  /** The values that are being tried out. They are never saved. */
  readonly tried: Cell<JsonObject>;
};

export async function openInterface(
  editor: Editor,
  path: string | undefined,
  closed: AbortSignal,
): Promise<InterfaceSession> {
  const { project, registry, log } = editor;
  const text = await openText(editor, path);
  // Or each letter that is typed would fetch every picture again.
  const files = new Map<string, ReturnType<typeof project.files.read>>();
  const readFile = (file: string): ReturnType<typeof project.files.read> => {
    const known = files.get(file) ?? project.files.read(file);
    files.set(file, known);
    return known;
  };
  const read = (): Promise<InterfaceDocument> =>
    readDocument(text.path, text.text, { read: readFile }, registry);
  const content = new Cell(await read());
  const library = project.assets.libraryOf(INTERFACE_DOCUMENT);
  let turns = 0;

  async function follow(): Promise<void> {
    const turn = ++turns;
    const next = await read();
    if (turn !== turns || closed.aborted) return;
    if (next.path !== content.value.path) library.standIn(content.value.path, undefined);
    content.set(next);
    // Play and Problems then have what is typed, before it is saved.
    library.standIn(next.path, text.dirty.value ? () => next : undefined);
  }
  const refresh = (): void =>
    void project.work.run("Previewing", follow).catch((error: unknown) => log.failure(error));
  const stop = disposeAll(
    text.edited.subscribe(refresh),
    project.listing.subscribe(() => {
      files.clear();
      refresh();
    }),
    () => library.standIn(content.value.path, undefined),
  );
  closed.addEventListener("abort", stop);
  return Object.assign(text, { content, tried: new Cell<JsonObject>({}) });
}
