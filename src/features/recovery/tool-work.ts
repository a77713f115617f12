import { isObject, type JsonObject, resourceTypeOfPath } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { type Dispose, UserError } from "../../plugin/index.ts";
import { openTools, type ToolSession, type UnsavedWork } from "../../ui/index.ts";
import type { Entry, Header, JournalContent } from "./journal-file.ts";
import type { WorkSource } from "./journal-keeper.ts";
import { forEachIn, recovery } from "./recovery.ts";

function toolWork(header: () => Header | undefined, work: UnsavedWork): WorkSource {
  let journalled: JsonObject | undefined;
  const since = (before: JsonObject | undefined): Entry[] => {
    journalled = work.read();
    return [{ key: "work", before, after: journalled }];
  };
  return {
    header,
    origin: () => undefined,
    everything: () => since(undefined),
    news: () => since(journalled),
  };
}

/** A tool opens only a file that is there. The work is all of a text or a resource, so an empty one will do. */
async function makeIfGone({ registry, project, log }: Editor, path: string, work: JsonObject): Promise<void> {
  const blank = resourceTypeOfPath(registry, path)
    ? '{"plinth": 1}\n'
    : typeof work.text === "string"
      ? ""
      : undefined;
  if (blank === undefined || (await project.files.read(path))) return;
  await project.files.write(path, new TextEncoder().encode(blank), "absent");
  await project.refresh();
  log.warn(`${path} was gone, so it is made again for its unsaved work.`);
}

async function restoreTool(
  editor: Editor,
  { header: { tool, path }, entries }: JournalContent,
): Promise<void> {
  const work = entries[0]?.after;
  if (!isObject(work)) throw new UserError("Its journal is damaged.");
  if (path !== undefined) await makeIfGone(editor, path, work);
  const key = await editor.run("tool.open", { id: tool, path });
  const session = editor.service(openTools).find(String(key))?.session;
  if (!session?.unsavedWork) throw new UserError("Its tool can't take it back.");
  session.unsavedWork.restore(work);
}

/** Journals a session while it is dirty. Its work is restored into the tool that `header` names. */
export function journalSession(
  editor: Editor,
  { unsavedWork, dirty }: ToolSession,
  header: () => Header,
): Dispose {
  if (!unsavedWork || !dirty) return () => undefined;
  const source = toolWork(() => (dirty.value ? header() : undefined), unsavedWork);
  return editor.service(recovery).keep(source, unsavedWork.changed, dirty);
}

export function journalTools(editor: Editor): Dispose {
  const service = editor.service(recovery);
  service.restoreTool = (content) => restoreTool(editor, content);
  return forEachIn(editor.service(openTools).all, ({ address: { tool, path }, title, session }) =>
    journalSession(editor, session, () => ({ title, tool, path })),
  );
}
