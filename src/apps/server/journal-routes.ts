import { open, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Context, Hono } from "hono";
import { UserError } from "../../plugin/index.ts";
import { FileConflictError, LOCAL_FOLDER, writeIgnoreFile } from "../../project/index.ts";
import { diskError, locate, type NodeFileSystem, undefinedIfMissing } from "../node/index.ts";
import { JOURNAL_FOLDER, JOURNAL_NAME, JOURNAL_ROUTE, type JournalInfo } from "../protocol.ts";
import { parameter, type Sessions } from "./sessions.ts";

function nameIn(context: Context): string {
  const name = parameter(context, "name");
  if (JOURNAL_NAME.test(name)) return name;
  throw new UserError(`"${name}" is not the name of a journal.`);
}

/** At an offset and not at the end, so that sending the same bytes twice does no harm. */
async function writeAt(
  files: NodeFileSystem,
  path: string,
  offset: number,
  bytes: Uint8Array,
): Promise<void> {
  const file = await open((await locate(files.root, path)).real, "r+").catch(undefinedIfMissing);
  try {
    if (!file || (await file.stat()).size < offset) throw new FileConflictError(path, "any");
    for (let done = 0; done < bytes.length; )
      done += (await file.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
    await file.datasync();
  } finally {
    await file?.close();
  }
}

async function listAbandoned({ root }: NodeFileSystem, pages: readonly string[]): Promise<JournalInfo[]> {
  const { real } = await locate(root, JOURNAL_FOLDER);
  const found: JournalInfo[] = [];
  for (const name of (await readdir(real).catch(undefinedIfMissing)) ?? []) {
    const page = JOURNAL_NAME.exec(name)?.[1];
    const file = page && !pages.includes(page) && (await stat(join(real, name)).catch(undefinedIfMissing));
    if (file) found.push({ name, modified: file.mtimeMs });
  }
  return found;
}

export function addJournalRoutes(app: Hono, sessions: Sessions): void {
  app.get(JOURNAL_ROUTE, async (context) => {
    const open = sessions.pages.filter((page) => page !== context.req.query("closed"));
    return context.json(await listAbandoned(sessions.filesOf(context), open));
  });

  app.put(JOURNAL_ROUTE, async (context) => {
    const [files, path] = [sessions.filesOf(context), `${JOURNAL_FOLDER}/${nameIn(context)}`];
    const offset = Number(parameter(context, "offset"));
    if (!Number.isSafeInteger(offset) || offset < 0)
      throw new UserError("The offset must be a whole number.");
    const bytes = new Uint8Array(await context.req.arrayBuffer());
    try {
      if (offset > 0) await writeAt(files, path, offset, bytes);
      else await writeIgnoreFile(files).then(() => files.write(path, bytes, "any"));
    } catch (error) {
      throw diskError("write", path, error);
    }
    return context.body(null, 204);
  });

  app.delete(JOURNAL_ROUTE, async (context) => {
    const [files, name] = [sessions.filesOf(context), nameIn(context)];
    const path = `${JOURNAL_FOLDER}/${name}`;
    const kept = context.req.query("trash") === undefined ? undefined : await files.read(path);
    if (kept) await files.write(`${LOCAL_FOLDER}/trash/journal/${name}`, kept.bytes, "any");
    await rm(join((await locate(files.root, JOURNAL_FOLDER)).real, name), { force: true }).catch(
      (error: unknown) => {
        throw diskError("write", path, error);
      },
    );
    return context.body(null, 204);
  });
}
