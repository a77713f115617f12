import { countText, DEEPEST_INSTANCE, MOST_PLACED_NODES } from "../../document/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import type { Cooked } from "./cook-file.ts";

/**
 * Says why the files' instances could not be expanded in a game, if they could not. It counts only the nodes that
 * are instances, since a build that reuses a file does not read it.
 */
export function findPlacingProblem(files: ReadonlyMap<string, Cooked>): string | undefined {
  const counts = new Map<string, number>();
  function countInstances(path: string, above: readonly string[]): number {
    if (above.includes(path))
      throw new UserError(
        `A prefab can't contain itself: ${[...above.slice(above.indexOf(path)), path].join(" → ")}.`,
      );
    if (above.length > DEEPEST_INSTANCE)
      throw new UserError(
        `${above[0]} reaches ${path} through too many instances: they nest at most ${DEEPEST_INSTANCE} deep.`,
      );
    const known = counts.get(path);
    if (known !== undefined) return known;
    let total = 0;
    for (const [inner, count] of files.get(path)?.outcome.placed ?? [])
      total += count * (1 + countInstances(inner, [...above, path]));
    if (total > MOST_PLACED_NODES)
      throw new UserError(
        `${path} places too much: a scene's instances can place at most ${countText(MOST_PLACED_NODES)} nodes.`,
      );
    counts.set(path, total);
    return total;
  }
  try {
    for (const path of files.keys()) countInstances(path, []);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
