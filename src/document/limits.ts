// The limits of the core. A feature states its own beside its schema, and docs/limits.md lists them all.

/** Node reads no larger file in one piece. */
export const MOST_FILE_BYTES = 2_000_000_000;
/** For a file that is read as text. JavaScript's longest string has 536,870,888 characters. */
export const MOST_TEXT_BYTES = 500_000_000;
/** Lists and objects inside each other in a JSON file. Code that follows values may recurse this far. */
export const DEEPEST_VALUE = 500;
/** In one scene's file. */
export const MOST_SCENE_NODES = 4_000_000;
/** The levels of a scene's file, of which the top is the first. No code may recurse over the tree. */
export const DEEPEST_NODE = 20_000;
/** The nodes that all the instances of one scene place, those of nested instances included. */
export const MOST_PLACED_NODES = 4_000_000;
/** Instances inside instances. */
export const DEEPEST_INSTANCE = 100;
/** In pixels. It is the largest texture that desktop graphics cards take. */
export const LONGEST_IMAGE_SIDE = 16_384;

/** "4,000,000", in every language alike. */
export function countText(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Ends a sentence that begins with a file's name. Undefined if the size is within the limit. */
export function sizeProblem(bytes: number, limit: number): string | undefined {
  if (bytes <= limit) return undefined;
  const [size, most] = [bytes, limit].map((count) => countText(Math.ceil(count / 1e6)));
  return `is ${size} MB, and the limit for such a file is ${most} MB. Split it into smaller ones.`;
}
