import type { FileEntry } from "./file-system.ts";
import type { Moves } from "./moved-paths.ts";
import { fileNameOf } from "./paths.ts";

type Listing = ReadonlyMap<string, FileEntry>;

function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf(".")).toLowerCase();
}

/**
 * The files that went from one place and appeared in another. A move keeps a file's size and its date, to a
 * fraction of a millisecond, where a copy or a checkout gives a new date.
 */
export function detectMoves(before: Listing, after: Listing): Moves {
  const traitsOf = ({ path, size, modified }: FileEntry): string =>
    `${size} ${modified} ${extensionOf(path)}`;
  const groupsOf = (own: Listing, other: Listing): Map<string, string[]> => {
    const groups = new Map<string, string[]>();
    for (const entry of own.values()) {
      if (!other.has(entry.path))
        groups.set(traitsOf(entry), [...(groups.get(traitsOf(entry)) ?? []), entry.path]);
    }
    return groups;
  };
  const came = groupsOf(after, before);
  const moves = new Map<string, string>();
  for (const [traits, gone] of groupsOf(before, after)) {
    const arrivals = came.get(traits) ?? [];
    for (const from of gone) {
      // Files unpacked from one archive can share a size and a date, and then only the name tells them apart.
      const isAlone = gone.length === 1 && arrivals.length === 1;
      const namesakes = arrivals.filter((to) => isAlone || fileNameOf(to) === fileNameOf(from));
      if (namesakes.length === 1) moves.set(from, namesakes[0] as string);
    }
  }
  return moves;
}
