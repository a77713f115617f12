import { createHash } from "node:crypto";
import type { Context, Hono } from "hono";
import { externalEditorSetting } from "../../features/external-editor/commands.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import { readManifest } from "../../project/index.ts";
import {
  ALL_ENTRIES,
  bundlePlugins,
  bundleScripts,
  findPlugins,
  findScripts,
  locate,
  type NodeFileSystem,
  RUNTIME_ENTRIES,
  writeScriptTypes,
} from "../node/index.ts";
import {
  EXTERNAL_EDITOR_ROUTE,
  NO_SCRIPTS,
  PLUGINS_ROUTE,
  SCRIPTS_ROUTE,
  SESSION_ROUTE,
  SETTING_ROUTE,
  type SessionInfo,
  TRUST_ROUTE,
} from "../protocol.ts";
import { launchExternalEditor } from "./external-editor.ts";
import type { KnownProjects } from "./known-projects.ts";
import { resumeSecretOf } from "./resume-route.ts";
import { parameter, type Sessions } from "./sessions.ts";
import { UserFile } from "./user-files.ts";

/** Of its plugins and its scripts. */
export async function codeNames(files: NodeFileSystem): Promise<string[]> {
  const plugins = await findPlugins(files.root, (await readManifest(files)).plugins);
  return [...plugins.map(({ name }) => name), ...(await findScripts(files.root))];
}

/** A project's plugins run in the page, so the page must not be able to name a program to start. */
function refuseCommand(key: string, value: unknown, file: string): void {
  if (key !== externalEditorSetting.key || value === undefined) return;
  if (typeof value === "string" && externalEditorSetting.type.safeParse(value).success) return;
  throw new UserError(`A command of your own can be set only by editing ${file}.`);
}

/** What the editor needs besides files: the person's settings, the project's code and the external editor. */
export function addEditorRoutes(app: Hono, sessions: Sessions, known: KnownProjects): void {
  const settings = new UserFile("settings.json");

  app.get(SESSION_ROUTE, async (context) => {
    const { files, code } = sessions.of(context);
    // A folder that can't be written to still opens.
    if (files) await writeScriptTypes(files).catch(() => undefined);
    const stored = await settings.read().then(
      (values) => ({ settings: values }),
      (error: unknown) => ({ settings: {}, settingsProblem: messageOf(error) }),
    );
    const info = {
      hasProject: files !== undefined,
      safe: code === "safe",
      declined: code === "declined",
      settingsFile: settings.path,
      ...(files && {
        projectKey: createHash("sha256").update(files.root).digest("hex"),
        resumeSecret: await resumeSecretOf(files.root),
      }),
    };
    return context.json({ ...info, ...stored } satisfies SessionInfo as object);
  });

  app.put(SETTING_ROUTE, async (context) => {
    const key = parameter(context, "key");
    const { value } = await context.req.json<{ value?: unknown }>();
    refuseCommand(key, value, settings.path);
    await settings.update(key, () => value);
    return context.body(null, 204);
  });

  async function ifTrusted<T extends object>(
    context: Context,
    bundle: (files: NodeFileSystem) => Promise<T>,
    nothing: T,
  ): Promise<Response> {
    const { code } = sessions.of(context);
    const files = sessions.filesOf(context);
    if (code === "run") return context.json<object>(await bundle(files));
    const untrusted = code === "safe" ? [] : await codeNames(files);
    return context.json<object>(untrusted.length > 0 ? { untrusted } : nothing);
  }

  app.get(PLUGINS_ROUTE, (context) => {
    const entries = context.req.query("runtime") === undefined ? ALL_ENTRIES : RUNTIME_ENTRIES;
    return ifTrusted(context, (files) => bundlePlugins(files, entries), []);
  });

  app.get(SCRIPTS_ROUTE, (context) => ifTrusted(context, ({ root }) => bundleScripts(root), NO_SCRIPTS));

  app.post(TRUST_ROUTE, async (context) => {
    const session = sessions.of(context);
    if (session.code === "safe") throw new UserError("The project's code is off, because of --safe.");
    await known.note(sessions.filesOf(context).root, true);
    session.code = "run";
    return context.body(null, 204);
  });

  app.post(EXTERNAL_EDITOR_ROUTE, async (context) => {
    const { root } = sessions.filesOf(context);
    const path = context.req.query("path");
    const line = Math.max(1, Math.trunc(Number(context.req.query("line"))) || 1);
    const file = path ? (await locate(root, path)).real : undefined;
    await launchExternalEditor(settings, { project: root, file, line });
    return context.body(null, 204);
  });
}
