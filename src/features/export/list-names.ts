const MOST_NAMES = 5;

/** A few names in quotes, and a count of the rest. */
export function listNames(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, MOST_NAMES).map((name) => `"${name}"`);
  const more = distinct.length - shown.length;
  return shown.join(", ") + (more > 0 ? ` and ${more} more` : "");
}
