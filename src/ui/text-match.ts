function startsAWord(word: string, text: string): boolean {
  for (let index = text.indexOf(word); index >= 0; index = text.indexOf(word, index + 1))
    if (!/[\p{L}\d]/u.test(text.charAt(index - 1))) return true;
  return false;
}

/**
 * How well a search fits a text: lower is better, and undefined is no fit. Each word of the search must be in the
 * text, and one that starts a word there counts for more.
 */
export function createMatcher(search: string): (text: string) => number | undefined {
  const whole = search.trim().toLowerCase();
  const words = whole.split(/\s+/).filter((word) => word !== "");
  return (text) => {
    const lower = text.toLowerCase();
    let rank = lower === whole ? 0 : lower.startsWith(whole) ? 1 : 2;
    for (const word of words) {
      if (!lower.includes(word)) return undefined;
      if (!startsAWord(word, lower)) rank = 3;
    }
    return rank;
  };
}

/** The best `most` of the items that fit, and otherwise in the order given. */
export function bestMatches<T>(
  items: Iterable<T>,
  rankOf: (item: T) => number | undefined,
  most: number,
): T[] {
  const byRank: T[][] = [];
  for (const item of items) {
    const rank = rankOf(item);
    if (rank === undefined) continue;
    byRank[rank] ??= [];
    if (byRank[rank].length < most) byRank[rank].push(item);
  }
  return byRank.flat().slice(0, most);
}
