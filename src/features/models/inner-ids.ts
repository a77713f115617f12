/** Beyond this, a name path is cut to a hash and its end, or a long chain's ids would grow without bound. */
const LONGEST_PATH = 96;

/** FNV-1a. Overrides in users' scenes depend on these ids, so nothing in this file may ever change its results. */
export function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** Gives a model's nodes their ids: "Chest-Lid" for Lid in Chest, and "Chest-Lid_2" for a second one. */
export class InnerIds {
  private readonly taken: Set<string>;
  private readonly lastNumber = new Map<string, number>();

  constructor(taken: Iterable<string>) {
    this.taken = new Set(taken);
  }

  claim(parentId: string | undefined, name: string): string {
    const own = name.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}_-]/gu, "_") || "node";
    let path = parentId === undefined ? own : `${parentId}-${own}`;
    if (path.length > LONGEST_PATH) path = `${hashOf(path)}-${[...own].slice(-32).join("")}`;
    let id = path;
    let number = this.lastNumber.get(path) ?? 1;
    while (this.taken.has(id)) id = `${path}_${++number}`;
    this.lastNumber.set(path, number);
    this.taken.add(id);
    return id;
  }
}
