import { createHmac } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Hono } from "hono";
import { NodeFileSystem } from "../node/index.ts";
import { RESUME_ROUTE } from "../protocol.ts";
import { derive, type Resumption } from "../resuming.ts";
import { bearerOf, createSecret, isSecret } from "./guards.ts";
import type { KnownProjects } from "./known-projects.ts";
import type { Session, Sessions } from "./sessions.ts";
import { configFolder } from "./user-files.ts";

/** It is made once, and only its owner may read it. */
async function readUserKey(): Promise<string> {
  const path = join(configFolder(), "resume.key");
  await mkdir(configFolder(), { recursive: true });
  await writeFile(path, createSecret(), { flag: "wx", mode: 0o600 }).catch(() => undefined);
  return readFile(path, "utf8");
}

/** Undefined where no key can be stored. A page must then be opened anew, and its journal is still offered. */
export async function resumeSecretOf(root: string): Promise<string | undefined> {
  const key = await readUserKey().catch(() => "");
  return key.length < 32 ? undefined : createHmac("sha256", key).update(root).digest("hex");
}

/** Lets a page of an earlier server in, if this one serves its project or is the project browser. */
export function addResumeRoute(app: Hono, sessions: Sessions, known: KnownProjects, port: number): void {
  const salt = createSecret();

  async function rootsOnOffer({ files }: Session): Promise<string[]> {
    return files ? [files.root] : (await known.all()).map(({ folder }) => folder);
  }

  async function sessionFor(first: Session, root: string): Promise<Session> {
    if (first.files) return first;
    const code = (await known.isTrusted(root)) ? "run" : "ask";
    return sessions.open(await NodeFileSystem.open(root), first.code === "safe" ? "safe" : code);
  }

  app.post(RESUME_ROUTE, async (context) => {
    const challenge = context.req.query("challenge") ?? "";
    for (const root of await rootsOnOffer(sessions.first)) {
      const secret = await resumeSecretOf(root);
      if (!secret || !isSecret(bearerOf(context), await derive(secret, port, "answer", challenge))) continue;
      const token = await derive(secret, port, "token", salt);
      if (!sessions.find(token)) sessions.alias(await sessionFor(sessions.first, root), token);
      const proof = await derive(secret, port, "proof", `${challenge} ${salt}`);
      return context.json({ salt, proof } satisfies Resumption);
    }
    return context.text("This server does not serve that page's project.\n", 401);
  });
}
