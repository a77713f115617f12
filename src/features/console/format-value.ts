export interface Limits {
  readonly depth: number;
  /** How many items of one list or object are shown. */
  readonly items: number;
}

const LINE_WIDTH = 88;
const MOST_TEXT = 10_000;
/** Limits on depth and length alone still allow millions of values. */
const MOST_VALUES = 5000;

/** A value as a person would write it: on one line if that fits, and cut short where it is deep or long. */
export function formatValue(value: unknown, limits: Limits = { depth: 4, items: 100 }): string {
  return new Formatter(limits).format(value, []);
}

function formatLeaf(value: unknown): string | undefined {
  if (typeof value === "string")
    return JSON.stringify(value.slice(0, MOST_TEXT)) + (value.length > MOST_TEXT ? "…" : "");
  if (typeof value === "function") return `function ${value.name}()`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (value instanceof Date) return value.toJSON() ?? "Invalid Date";
  return value instanceof Error || value instanceof RegExp ? String(value) : undefined;
}

function layOut(open: string, parts: readonly string[], close: string): string {
  const line = parts.join(", ");
  if (line.length <= LINE_WIDTH && !line.includes("\n")) return open + line + close;
  if (open.endsWith("[") && parts.every((part) => part.length < 24)) return open + line + close;
  return `${open}\n${parts.join(",\n").replace(/^/gm, "  ")}\n${close}`;
}

class Formatter {
  private valuesLeft = MOST_VALUES;

  constructor(private readonly limits: Limits) {}

  format(value: unknown, within: readonly unknown[]): string {
    this.valuesLeft--;
    const leaf = formatLeaf(value);
    if (leaf !== undefined) return leaf;
    if (within.includes(value)) return "(circular)";
    const name = Object.getPrototypeOf(value)?.constructor?.name ?? "Object";
    const prefix = name === "Object" || name === "Array" ? "" : `${name} `;
    const inner = (item: unknown): string => this.format(item, [...within, value]);
    const room = within.length < this.limits.depth ? this.limits.items : 0;
    if (value instanceof Map) {
      const parts = this.some(value, value.size, room, ([key, item]) => `${inner(key)} => ${inner(item)}`);
      return layOut(`${prefix}{`, parts, "}");
    }
    if (Array.isArray(value) || value instanceof Set || (ArrayBuffer.isView(value) && "length" in value)) {
      const size = value instanceof Set ? value.size : Number(value.length);
      return layOut(`${prefix}[`, this.some(value as Iterable<unknown>, size, room, inner), "]");
    }
    const keys = Object.keys(value as object);
    const member = (key: string): string =>
      `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key)}: ${inner(read(value as object, key))}`;
    return layOut(`${prefix}{`, this.some(keys, keys.length, room, member), "}");
  }

  private some<T>(items: Iterable<T>, size: number, room: number, format: (item: T) => string): string[] {
    const parts: string[] = [];
    for (const item of items) {
      if (parts.length >= room || this.valuesLeft <= 0) return [...parts, `… ${size - parts.length} more`];
      parts.push(format(item));
    }
    return parts;
  }
}

/** A getter that throws shows its error in its place. */
function read(object: object, key: string): unknown {
  try {
    return Reflect.get(object, key);
  } catch (error) {
    return error;
  }
}
