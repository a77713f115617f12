import { blockNamesIn } from "../../document/index.ts";
import type { Journal, Journals } from "../../editor/index.ts";
import { blockPath, type Project } from "../../project/index.ts";
import { blockParts, type Entry, editsLine, type Header, headerLine } from "./journal-file.ts";

/** Something open that may have unsaved work. */
export interface WorkSource {
  /** Undefined while nothing is unsaved. */
  header(): Header | undefined;
  /** Differs once `everything` would start from another state, as it does after a save. */
  origin(): unknown;
  /** From what the file holds to now. */
  everything(): readonly Entry[];
  /** Since this or `everything` was last called. */
  news(): readonly Entry[];
}

/** In bytes. A journal is written afresh once it has grown by this much, and to several times what it was. */
const ROOM = 8 * 2 ** 20;
const GROWTH = 4;

/** What the journal's file has in it. */
interface Written {
  readonly header: string;
  readonly origin: unknown;
  readonly keys: Set<string>;
  readonly blocks: Set<string>;
  room: number;
}

const sizeOf = (parts: readonly Uint8Array[]): number => parts.reduce((sum, { length }) => sum + length, 0);

/** Keeps one journal in step with one source. */
export class JournalKeeper {
  private readonly journal: Journal;
  private written: Written | undefined;

  constructor(
    private readonly project: Project,
    journals: Journals,
    private readonly source: WorkSource,
  ) {
    this.journal = journals.create(() => {
      this.written = undefined;
      this.update();
    });
  }

  update(): void {
    const { written, source } = this;
    const header = source.header();
    const goesOn = header && written?.header === headerLine(header) && written.origin === source.origin();
    if (goesOn && written.room >= 0) this.add(source.news(), written);
    else if (header) this.startAgain(header);
    else this.end();
  }

  end(): void {
    if (this.written) this.journal.remove();
    this.written = undefined;
  }

  private add(news: readonly Entry[], written: Written): void {
    if (news.length === 0) return;
    const parts = this.partsFor(news, written);
    written.room -= sizeOf(parts);
    this.journal.append(parts);
  }

  private startAgain(given: Header): void {
    const [header, origin] = [headerLine(given), this.source.origin()];
    const written: Written = { header, origin, keys: new Set(), blocks: new Set(), room: 0 };
    const parts = [new TextEncoder().encode(header), ...this.partsFor(this.source.everything(), written)];
    written.room = Math.max(ROOM, GROWTH * sizeOf(parts));
    this.written = written;
    this.journal.replace(parts);
  }

  private partsFor(entries: readonly Entry[], written: Written): Uint8Array[] {
    const line = editsLine(entries, written.keys);
    const blocks = [...blockNamesIn(line)].flatMap((name) => this.partsForBlock(name, written));
    return [...blocks, new TextEncoder().encode(line)];
  }

  private partsForBlock(name: string, { blocks }: Written): Uint8Array[] {
    if (blocks.has(name) || this.project.listing.value.has(blockPath(name))) return [];
    const file = this.project.blocks.fileOf(name, { isQuick: true });
    if (file) blocks.add(name);
    return file ? blockParts(name, file) : [];
  }
}
