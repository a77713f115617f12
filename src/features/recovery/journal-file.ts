// A journal is lines of JSON: a header, and then a line for each batch of edits. A block that an edit needs comes
// before it, as a line that gives its length and then the bytes of its file. It is only ever added to, so a crash can
// spoil no more than its last line, and reading stops there.
import { z } from "zod";
import { BLOCK_NAME, type Json, SPACES } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { applyPatch, patchBetween } from "./patch.ts";

const FORMAT = 1;
const LINE_FEED = 10;

const header = z.object({
  title: z.string(),
  path: z.string().optional(),
  /** The tool that was open on the file. A scene has none. */
  tool: z.string().optional(),
  sceneId: z.string().optional(),
  space: z.enum(SPACES).optional(),
});
export type Header = z.infer<typeof header>;

const blockLine = z.object({ block: z.string().regex(BLOCK_NAME), bytes: z.int().min(0) });

/** Its key, its patch and, the first time, what the file holds for it. */
type Edit = readonly [key: string, patch: Json, base?: Json];

/** A value, such as a record, in two states. */
export interface Entry {
  readonly key: string;
  readonly before: Json | undefined;
  readonly after: Json | undefined;
}

export interface JournalContent {
  readonly header: Header;
  /** From the file to the last edit. */
  readonly entries: readonly Entry[];
  /** The files of the blocks that they need, by name. */
  readonly blocks: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
}

export function headerLine(given: Header): string {
  return `${JSON.stringify({ journal: FORMAT, ...given })}\n`;
}

export function blockParts(name: string, file: Uint8Array): Uint8Array[] {
  const line = `${JSON.stringify({ block: name, bytes: file.length })}\n`;
  return [new TextEncoder().encode(line), file];
}

/** `known` holds the keys that the journal has already, and gains the rest. */
export function editsLine(entries: readonly Entry[], known: Set<string>): string {
  const edits = entries.map(({ key, before, after }): Edit => {
    const patch = patchBetween(before, after);
    if (known.has(key)) return [key, patch];
    known.add(key);
    return before === undefined ? [key, patch] : [key, patch, before];
  });
  return `${JSON.stringify(edits)}\n`;
}

class Lines {
  private at = 0;

  constructor(private readonly bytes: Uint8Array<ArrayBuffer>) {}

  /** Undefined at the end, and for a line that is cut short or spoilt. */
  next(): unknown {
    const end = this.bytes.indexOf(LINE_FEED, this.at);
    if (end < 0) return undefined;
    try {
      return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(this.take(end + 1 - this.at)));
    } catch {
      return undefined;
    }
  }

  take(length: number): Uint8Array<ArrayBuffer> {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

function isEdits(line: unknown): line is Edit[] {
  return Array.isArray(line) && line.every((edit) => Array.isArray(edit) && typeof edit[0] === "string");
}

function readHeader(line: unknown, name: string): Header {
  const { data } = header.extend({ journal: z.int() }).safeParse(line);
  if (!data) throw new UserError(`The journal ${name} is damaged: it does not start as one does.`);
  if (data.journal > FORMAT) throw new UserError(`The journal ${name} needs a newer Plinth.`);
  return data;
}

export function readJournal(name: string, bytes: Uint8Array<ArrayBuffer>): JournalContent {
  const lines = new Lines(bytes);
  const found = readHeader(lines.next(), name);
  const [entries, blocks] = [new Map<string, Entry>(), new Map<string, Uint8Array<ArrayBuffer>>()];
  for (let line = lines.next(); ; line = lines.next()) {
    if (isEdits(line)) {
      for (const [key, patch, base] of line) {
        const { before, after } = entries.get(key) ?? { before: base, after: base };
        entries.set(key, { key, before, after: applyPatch(after, patch) });
      }
      continue;
    }
    const { data } = blockLine.safeParse(line);
    const file = data && lines.take(data.bytes);
    if (!data || file?.length !== data.bytes) break;
    blocks.set(data.block, file);
  }
  return { header: found, entries: [...entries.values()], blocks };
}
