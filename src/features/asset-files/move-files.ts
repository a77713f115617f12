import { messageOf } from "../../plugin/index.ts";
import {
  followMovesInText,
  holdsOwnId,
  type Moves,
  type Project,
  writeManifest,
} from "../../project/index.ts";
import type { MovePlan } from "./move-plan.ts";

/** Moves all the files or, if one can't be moved, puts back those that were. */
async function moveAll(
  { files }: Project,
  { moves, copies }: MovePlan,
  done: Map<string, string>,
): Promise<void> {
  try {
    for (const [from, to] of copies) {
      const file = await files.read(from);
      if (file) await files.write(to, file.bytes, "absent");
    }
    for (const [from, to] of moves) {
      await files.move(from, to);
      done.set(from, to);
    }
  } catch (error) {
    for (const [from, to] of [...done].reverse()) {
      await files.move(to, from);
      done.delete(from);
    }
    throw error;
  }
}

/** A reference may hold only a path. Those that hold an id would do without this, but would go on naming the old place. */
async function updateReferences(project: Project, moves: Moves): Promise<string[]> {
  const failures: string[] = [];
  for (const path of [...project.listing.value.keys()].filter((one) => holdsOwnId(project.registry, one))) {
    await project
      .rewrite(path, (text) => followMovesInText(text, moves))
      .catch((error: unknown) => failures.push(`${path} may still name the old place. ${messageOf(error)}`));
  }
  const { entry, scenes, include } = project.manifest;
  const moved = (paths: readonly string[]): string[] => paths.map((path) => moves.get(path) ?? path);
  const changes = {
    ...(moves.has(entry ?? "") && { entry: moves.get(entry ?? "") }),
    ...(scenes.some((path) => moves.has(path)) && { scenes: moved(scenes) }),
    ...(include.some((path) => moves.has(path)) && { include: moved(include) }),
  };
  if (Object.keys(changes).length > 0) await writeManifest(project.files, changes);
  return failures;
}

/** Carries out a plan, and gives what could not be brought up to date. Open scenes follow by themselves. */
export async function moveFiles(project: Project, plan: MovePlan): Promise<string[]> {
  if (plan.moves.size === 0) return [];
  await project.rearrange("Moving files", (done) => moveAll(project, plan, done));
  let failures: string[] = [];
  await project.rearrange("Updating references", async () => {
    failures = await updateReferences(project, plan.moves);
  });
  return failures;
}
