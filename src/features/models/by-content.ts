import { sameBytes } from "../../project/index.ts";

/** One value for each distinct run of bytes. Every piece of a kit tends to embed the same image. */
export class ByContent<T> {
  private readonly byLength = new Map<number, { bytes: Uint8Array; value: T }[]>();

  get(bytes: Uint8Array, create: () => T): T {
    const entries = this.byLength.get(bytes.length) ?? [];
    const known = entries.find((entry) => sameBytes(entry.bytes, bytes));
    if (known) return known.value;
    const value = create();
    this.byLength.set(bytes.length, [...entries, { bytes, value }]);
    return value;
  }
}
