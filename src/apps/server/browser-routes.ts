import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { Context, Hono } from "hono";
import { UserError } from "../../plugin/index.ts";
import { MANIFEST_FILE, readManifest } from "../../project/index.ts";
import { createProject, diskError, NodeFileSystem, TEMPLATES } from "../node/index.ts";
import { BROWSER_ROUTES, type BrowserStart, type FolderListing, type RecentProject } from "../protocol.ts";
import { codeNames } from "./editor-routes.ts";
import type { KnownProject, KnownProjects } from "./known-projects.ts";
import { parameter, type Session, type Sessions } from "./sessions.ts";

const MOST_RECENT = 20;

const isProject = (folder: string): boolean => existsSync(join(folder, MANIFEST_FILE));

/** As a person types or pastes it: with "~", or in the quotes that a file manager's Copy Path adds. */
function folderOf(context: Context): string {
  const typed = parameter(context, "folder")
    .trim()
    .replace(/^"(.*)"$/, "$1");
  return resolve(typed.replace(/^~(?=$|[\\/])/, homedir));
}

async function describe({ folder, opened }: KnownProject): Promise<RecentProject> {
  const manifest = await NodeFileSystem.open(folder)
    .then(readManifest)
    .catch(() => undefined);
  return { folder, opened, name: manifest?.name ?? basename(folder), missing: !isProject(folder) };
}

async function listFolder(folder: string): Promise<FolderListing> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw diskError("read", folder, error);
  });
  const children = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith(".") && name !== "node_modules")) {
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
    if (target?.isDirectory()) children.push({ name: entry.name, folder: path, isProject: isProject(path) });
  }
  children.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const parent = dirname(folder) === folder ? undefined : dirname(folder);
  return { folder, parent, isProject: isProject(folder), children };
}

/** The project browser reaches the whole disk, so these answer its token alone, and never a project's. */
export function addBrowserRoutes(app: Hono, sessions: Sessions, known: KnownProjects): void {
  for (const route of Object.values(BROWSER_ROUTES)) {
    app.use(route, async (context, next) =>
      sessions.of(context).files ? context.text("Only the project browser may do this.", 403) : next(),
    );
  }

  async function open(context: Context, folder: string, answer: string | undefined): Promise<Response> {
    const files = await NodeFileSystem.open(folder);
    if (!isProject(folder))
      throw new UserError(
        `This folder has no ${MANIFEST_FILE}. Choose one that is marked Project, or make one under New.`,
      );
    const untrusted = await codeNames(files);
    let code: Session["code"] = answer === "run" || (await known.isTrusted(files.root)) ? "run" : "ask";
    if (answer === "safe") code = "declined";
    if (sessions.of(context).code === "safe") code = "safe";
    if (code === "ask" && untrusted.length > 0) return context.json({ untrusted });
    await known.note(files.root, code === "run");
    return context.json({ token: sessions.open(files, code).token });
  }

  app.get(BROWSER_ROUTES.start, async (context) => {
    const recent = await Promise.all((await known.all()).slice(0, MOST_RECENT).map(describe));
    const start: BrowserStart = { recent, templates: TEMPLATES, folder: process.cwd(), separator: sep };
    return context.json(start);
  });

  app.get(BROWSER_ROUTES.list, async (context) => context.json(await listFolder(folderOf(context))));

  app.post(BROWSER_ROUTES.open, (context) => open(context, folderOf(context), context.req.query("code")));

  app.post(BROWSER_ROUTES.create, async (context) => {
    await createProject(folderOf(context), parameter(context, "template"));
    return open(context, folderOf(context), "run");
  });

  app.post(BROWSER_ROUTES.forget, async (context) => {
    await known.forget(parameter(context, "folder"));
    return context.body(null, 204);
  });
}
