const ASCII_ID = /^[\w-]+$/;
const ANY_SCRIPT_ID = /^[\p{L}\p{M}\p{N}_-]+$/u;

/** Asking the system for randomness costs as much for six bytes as for thousands, and a paste may need many ids. */
const randomHalves = new Uint32Array(512);
let used = randomHalves.length;

function sixHexDigits(): string {
  if (used === randomHalves.length) {
    crypto.getRandomValues(randomHalves);
    used = 0;
  }
  return ((randomHalves[used++] as number) >>> 8).toString(16).padStart(6, "0");
}

/** Twelve random hex digits. */
export function randomId(): string {
  return sixHexDigits() + sixHexDigits();
}

export function isId(value: unknown): value is string {
  return typeof value === "string" && (ASCII_ID.test(value) || ANY_SCRIPT_ID.test(value));
}

/** The node of the document that an id belongs to: "wall" for "wall" and for the inner node "wall/door". */
export function outerId(id: string): string {
  const slash = id.indexOf("/");
  return slash < 0 ? id : id.slice(0, slash);
}

/** Compares by code unit, which is the same on every machine and in every language. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
