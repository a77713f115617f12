import { existsSync } from "node:fs";
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createScriptingApi, type Editor, type ScriptingApi } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import { isInside, LIBRARY_URL, type OpenOptions, openEditor, openEntryScene } from "../node/index.ts";
import { exitNow, PROBLEM } from "./exit-status.ts";
import { bundleScript } from "./script-bundle.ts";

type Script = (plinth: ScriptingApi) => unknown;

export async function runScript(folder: string, given: string, { safe }: OpenOptions): Promise<void> {
  const script = existsSync(given) ? given : join(folder, given);
  if (!existsSync(script)) throw new UserError(`The script ${given} does not exist.`);
  const editor = await openEditor(folder, { safe });
  await openEntryScene(editor);

  const fail = (error: unknown): Promise<never> => {
    console.error(`error: ${describeFailure(error, script)}`);
    return exitNow(PROBLEM);
  };
  process.setSourceMapsEnabled(true);
  // This also hears of a command that failed and that the script did not await.
  process.on("uncaughtException", fail);
  process.once("beforeExit", () => fail("The script awaits something that can never happen."));
  try {
    await (await loadScript(script))(traceableApi(editor));
    await editor.idle();
    // Node reports a rejection that nobody handles only once this turn of the event loop is over.
    await new Promise(setImmediate);
  } catch (error) {
    await fail(error);
  }
  for (const tab of editor.tabs.all.value.filter((open) => open.modified)) {
    console.error(`warning: ${tab.path ?? tab.title} was changed and not saved. Only "scene.save" saves.`);
  }
  await exitNow(process.exitCode ?? 0);
}

async function loadScript(script: string): Promise<Script> {
  // The source map's paths are relative to the bundle, so its folder must not be behind a link.
  const folder = await realpath(await mkdtemp(join(tmpdir(), "plinth-run-")));
  try {
    const bundle = join(folder, "script.mjs");
    await bundleScript(script, bundle);
    const module = (await import(pathToFileURL(bundle).href)) as { default?: unknown };
    if (typeof module.default === "function") return module.default as Script;
    throw new UserError(`${script} must export a function: export default async (plinth) => { … }`);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** A command fails deep inside Plinth, and often later, so each call notes the script's line that made it. */
function traceableApi(editor: Editor): ScriptingApi {
  const run: ScriptingApi["run"] = (commandId, args) => {
    const { stack } = new Error();
    return editor.run(commandId, args).catch((error: unknown) => {
      if (error instanceof Error) error.stack = `${error.stack}\n${stack}`;
      throw error;
    });
  };
  return Object.assign(createScriptingApi(editor), { run });
}

/** The message, after the first place in its stack that is the user's own code. */
function describeFailure(error: unknown, script: string): string {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const installation = dirname(fileURLToPath(LIBRARY_URL));
  for (const frame of stack.split("\n")) {
    const [, inBrackets, bare, line] =
      /^\s+at (?:.*? \((.+)|(?:async )?(.+)):(\d+):\d+\)?$/.exec(frame) ?? [];
    const place = inBrackets ?? bare ?? "";
    const path = place.startsWith("file:") ? fileURLToPath(place) : place;
    if (!isAbsolute(path) || isInside(installation, path) || path.includes("node_modules")) continue;
    return `${isInside(process.cwd(), path) ? relative(process.cwd(), path) : path}:${line}: ${messageOf(error)}`;
  }
  return error instanceof UserError ? error.message : `${script}: ${messageOf(error)}`;
}
