import { z } from "zod";
import type { JsonObject } from "../../document/index.ts";
import { UserFile } from "./user-files.ts";

const knownProject = z.object({ folder: z.string(), opened: z.number(), trusted: z.boolean() });
export type KnownProject = z.infer<typeof knownProject>;

const MOST_PROJECTS = 100;

function projectsIn({ projects }: JsonObject): KnownProject[] {
  return Array.isArray(projects) ? projects.flatMap((one) => knownProject.safeParse(one).data ?? []) : [];
}

/**
 * The folders that were opened, latest first, and whether their code may run. No page can write this file.
 * It is only a convenience, so failing to read or write it stops nothing: the project browser asks again.
 */
export class KnownProjects {
  private readonly file = new UserFile("projects.json");

  async all(): Promise<KnownProject[]> {
    return projectsIn(await this.file.read().catch(() => ({})));
  }

  async isTrusted(folder: string): Promise<boolean> {
    return (await this.all()).some((known) => known.folder === folder && known.trusted);
  }

  /** A folder that was trusted stays so. */
  note(folder: string, trust: boolean): Promise<void> {
    return this.change((all) => {
      const trusted = trust || all.some((known) => known.folder === folder && known.trusted);
      return [{ folder, opened: Date.now(), trusted }, ...all.filter((known) => known.folder !== folder)];
    });
  }

  forget(folder: string): Promise<void> {
    return this.change((all) => all.filter((known) => known.folder !== folder));
  }

  private change(edit: (all: KnownProject[]) => KnownProject[]): Promise<void> {
    return this.file
      .update("projects", (current) => edit(projectsIn(current)).slice(0, MOST_PROJECTS))
      .catch(() => undefined);
  }
}
