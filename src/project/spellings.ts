import type { FileEntry } from "./file-system.ts";

type Listing = ReadonlyMap<string, FileEntry>;

const pathsByFold = new WeakMap<Listing, Map<string, string>>();

/** macOS stores "é" as two characters where keyboards type one, and some tools write extensions in capitals. */
function fold(path: string): string {
  return path.normalize("NFC").replace(/\.[^/]*$/, (extensions) => extensions.toLowerCase());
}

/** A path as the listing spells it, if it has none that is exactly so. Otherwise the path itself. */
export function spellingIn(listing: Listing, path: string): string {
  if (listing.has(path)) return path;
  const paths = pathsByFold.get(listing) ?? new Map(Array.from(listing.keys(), (one) => [fold(one), one]));
  pathsByFold.set(listing, paths);
  return paths.get(fold(path)) ?? path;
}
