import { Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { exitNow } from "../cli/exit-status.ts";
import { type OpenOptions, openEditor } from "../node/index.ts";
import { createServer } from "./server.ts";
import { Workspace } from "./workspace.ts";

/** How long a signal waits for the calls that are under way, such as a save. */
const GRACE_MILLISECONDS = 1500;

/** Gives the only way to standard output. Whatever else is written there, as by a plugin, goes to standard error. */
function reserveStandardOutput(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk: Buffer, _encoding, done) => void write(chunk, () => done()) });
}

/** Serves one client until it closes standard input. Nothing is saved that it did not save. */
export async function serveOnStandardStreams(folder: string, { safe }: OpenOptions): Promise<void> {
  const output = reserveStandardOutput();
  const editor = await openEditor(folder, { safe });
  // A stray timer in a plugin must not take the unsaved edits with it.
  process.on("uncaughtException", (error) => editor.log.failure(error));
  const workspace = await Workspace.open(editor);
  const server = createServer(workspace);
  server.onerror = (error) => console.error(`warning: ${error.message}`);

  const hungUp = new Promise<void>((resolve) => {
    process.stdin.once("end", resolve);
    server.onclose = resolve;
  });
  const signalled = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  await server.connect(new StdioServerTransport(process.stdin, output));
  const ended = Promise.race([hungUp, signalled]);
  await Promise.race([
    ended.then(() => workspace.finished()),
    signalled.then(() => delay(GRACE_MILLISECONDS)),
  ]);

  for (const name of workspace.unsaved)
    console.error(`warning: ${name} was changed and not saved. Only scene_save saves.`);
  await new Promise((done) => output.end(done));
  await exitNow(0);
}
