import { assetKey } from "../document/index.ts";
import { messageOf, Signal, UserError } from "../plugin/index.ts";
import type { AssetState, Block } from "../scene/index.ts";
import { blockNameOfPath, blockPath, decodeBlock, encodeBlock, LARGEST_BLOCK } from "./block-file.ts";
import { blockNameOf } from "./block-hash.ts";
import type { FileSystem } from "./file-system.ts";
import { LOCAL_FOLDER } from "./local-files.ts";
import { type PendingWork, severalAtOnce } from "./pending-work.ts";

/** Holds the blocks that no saved scene names: those of unsaved copies, and those that saves have left behind. */
export const LOCAL_BLOCKS = `${LOCAL_FOLDER}/blocks`;

/** A forest has thousands of blocks, and a request for each would take most of the time that it takes to open. */
const GROUP = 128;

interface Entry {
  state: AssetState<Block>;
  stride: number;
  /** How many edits have put it here. Infinity once it has been asked of the disk, as a scene then names it. */
  holders: number;
  /** Set if its file could not be read. If its bytes turn up again, a save mends the file. */
  isDamaged?: boolean;
}

/** The bytes of a project's blocks, saved or not. What an edit has committed stays, so that undo can come back to it. */
export class BlockStore {
  /** Gives the `assetKey` of a block that has arrived or failed. */
  readonly changed = new Signal<string>();
  readonly failed = new Signal<string>();
  private readonly entries = new Map<string, Entry>();
  private wanted: string[] = [];

  constructor(
    private readonly files: FileSystem,
    private readonly work: PendingWork,
  ) {}

  get size(): number {
    return this.entries.size;
  }

  stateOf(name: string): AssetState<Block> {
    const known = this.entries.get(name);
    if (known) return known.state;
    this.entries.set(name, { state: { status: "loading" }, stride: 1, holders: Infinity });
    this.want(name);
    return this.stateOf(name);
  }

  /** Rejects with a UserError that names the file and the cause. */
  async load(name: string): Promise<Block> {
    for (;;) {
      const state = this.stateOf(name);
      if (state.status === "ready") return state.content;
      if (state.status === "failed") throw new UserError(state.message);
      await this.work.loaded();
    }
  }

  /** Takes bytes that are never changed afterwards, and gives their name. */
  put(content: Block, stride = 1): string {
    if (content.length > LARGEST_BLOCK)
      throw new UserError(`A block holds at most ${LARGEST_BLOCK / 2 ** 20} MB, and this one has more.`);
    const name = blockNameOf(content);
    // Features read blocks as arrays of wider numbers, which must start on a boundary.
    const state = { status: "ready", content: content.byteOffset === 0 ? content : content.slice() } as const;
    const entry = this.entries.get(name) ?? { state, stride, holders: 0 };
    if (entry.state.status !== "ready") Object.assign(entry, { state, stride });
    entry.holders++;
    this.entries.set(name, entry);
    return name;
  }

  /** Takes back one `put`, for what an edit has since replaced or cancelled. */
  release(name: string): void {
    const entry = this.entries.get(name);
    if (entry && --entry.holders <= 0) this.entries.delete(name);
  }

  /** Call this when the project's files have changed. */
  retryFailed(): void {
    for (const [name, { state }] of this.entries) if (state.status === "failed") this.want(name);
  }

  /** Undefined unless its true bytes are at hand, so that nothing is ever written in their place. */
  fileOf(name: string, options?: { readonly isQuick: boolean }): Uint8Array<ArrayBuffer> | undefined {
    const entry = this.entries.get(name);
    return entry?.state.status === "ready"
      ? encodeBlock(entry.state.content, entry.stride, options)
      : undefined;
  }

  isDamagedOnDisk(name: string): boolean {
    return this.entries.get(name)?.isDamaged === true;
  }

  /** The project's files, with the unsaved blocks as if they were saved. A running world reads these. */
  withUnsaved(): FileSystem {
    const { files } = this;
    return {
      list: () => files.list(),
      write: (path, bytes, expect) => files.write(path, bytes, expect),
      move: (from, to) => files.move(from, to),
      read: async (path) => {
        const name = blockNameOfPath(path);
        const state = name === undefined ? undefined : this.entries.get(name)?.state;
        if (state?.status !== "ready") return files.read(path);
        return { bytes: encodeBlock(state.content, 1, { isQuick: true }), version: path };
      },
    };
  }

  private want(name: string): void {
    if (this.wanted.push(name) === 1) this.work.load("scene data", () => this.readWanted());
  }

  /** They are announced together, so that a terrain of hundreds is built once, and a lost folder is one message. */
  private async readWanted(): Promise<void> {
    const names = this.wanted;
    this.wanted = [];
    const groups = Array.from({ length: Math.ceil(names.length / GROUP) }, (_, group) =>
      names.slice(group * GROUP, (group + 1) * GROUP),
    );
    const outcomes = (await severalAtOnce(groups, (group) => this.readGroup(group))).flat();
    const news = names.filter((name, index) => this.settle(name, outcomes[index] as Partial<Entry>));
    for (const name of news) this.changed.emit(assetKey({ asset: name }));
    const [first, ...more] = news.map((name) => this.stateOf(name)).filter((one) => one.status === "failed");
    const others = more.length > 0 ? ` ${more.length} more of the scene's side files can't be read.` : "";
    if (first) this.failed.emit(first.message + others);
  }

  private settle(name: string, outcome: Partial<Entry>): boolean {
    const entry = this.entries.get(name) as Entry;
    const [old, next] = [entry.state, outcome.state];
    if (old.status === "ready") return true;
    if (old.status === "failed" && next?.status === "failed" && old.message === next.message) return false;
    Object.assign(entry, outcome);
    return true;
  }

  private async readGroup(names: readonly string[]): Promise<Partial<Entry>[]> {
    const found = await this.files.readMany?.(names.map((name) => blockPath(name))).catch(() => undefined);
    return severalAtOnce([...names.entries()], ([index, name]) => this.read(name, found?.[index]));
  }

  private async read(name: string, atHand: Block | undefined): Promise<Partial<Entry>> {
    try {
      for (const path of [blockPath(name), blockPath(name, LOCAL_BLOCKS)]) {
        const bytes = atHand ?? (await this.files.read(path))?.bytes;
        if (!bytes) continue;
        const { block, stride } = decodeBlock(name, path, bytes);
        return { state: { status: "ready", content: block }, stride, isDamaged: false };
      }
      throw new UserError(`${blockPath(name)} is missing. Restore it from version control or a backup.`);
    } catch (error) {
      return { state: { status: "failed", message: messageOf(error) }, isDamaged: true };
    }
  }
}
