import {
  createSceneDocument,
  type Document,
  type Fields,
  isObject,
  type JsonObject,
  NO_FILE_ID,
  type ResourceFile,
  type ResourceRecord,
  resourceTable,
} from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll, takingTurns, UserError } from "../../plugin/index.ts";
import { FileConflictError, followMoves, type Moves, SIDECAR_SUFFIX } from "../../project/index.ts";
import type { ToolContext, ToolSession, UnsavedWork } from "../../ui/index.ts";

export interface StoredAsset extends ResourceFile {
  /** Differs whenever the content does. */
  readonly version: string;
}

/** Where an asset editor's values are kept. */
export interface AssetStore {
  read(path: string): Promise<StoredAsset>;
  /** Gives the new version. Throws a FileConflictError if it finds another than `expected`, where that is given. */
  write(path: string, content: ResourceFile, expected: string | undefined): Promise<string>;
  /** Undefined if no plugin declares them. */
  fieldsOf(main: ResourceRecord): Fields | undefined;
  /** Shows unsaved content wherever the file is used. Undefined goes back to the file. */
  show?(path: string, content: ResourceFile | undefined): void;
}

/** The main record's id in the document. The file's own id is no edit, and may be replaced while it is open. */
export const MAIN_RECORD = NO_FILE_ID;

function recordsOf({ main, inline }: ResourceFile): Map<string, ResourceRecord> {
  return new Map([{ ...main, id: MAIN_RECORD }, ...inline].map((record) => [record.id, record]));
}

/** One open asset: its values as a document with its own history, and the file that they are saved to. */
export class AssetSession implements ToolSession {
  readonly document: Document;
  readonly dirty = new Cell(false);
  /** True if the file changed on disk while there were unsaved changes here. */
  readonly stale = new Cell(false);
  readonly unsavedWork: UnsavedWork;
  readonly dispose: Dispose;
  private saved: { readonly id: string; readonly version: string; readonly revision: number };
  private isShown = false;
  private isClosed = false;
  /** A save must not take its own write for someone else's. */
  private readonly inTurn = takingTurns();

  constructor(
    protected readonly editor: Editor,
    public path: string,
    private readonly store: AssetStore,
    stored: StoredAsset,
  ) {
    const { registry, project } = editor;
    this.document = createSceneDocument(registry, new Map([[resourceTable, recordsOf(stored)]]));
    this.saved = { id: stored.main.id, version: stored.version, revision: this.document.history.revision };
    this.unsavedWork = {
      changed: this.document.history.changed,
      read: () => ({
        version: this.saved.version,
        records: Object.fromEntries(this.document.all(resourceTable)),
      }),
      restore: (work) => this.restore(work),
    };
    this.dispose = disposeAll(
      () => this.close(),
      this.document.changed.subscribe(() => this.update()),
      this.document.history.changed.subscribe(() => this.update()),
      project.moved.subscribe((moves) => this.followMoves(moves)),
      project.rewritten.subscribe(({ before, after, path, id }) => {
        if (path === this.path && before === this.saved.version)
          this.saved = { ...this.saved, version: after, id: id ?? this.saved.id };
      }),
      this.watchDisk(),
    );
  }

  /** For a tool's `open`. */
  static async open({ editor, path }: ToolContext, store: AssetStore): Promise<AssetSession> {
    if (path === undefined) throw new UserError("It needs a file. Open one from Assets.");
    return new AssetSession(editor, path, store, await store.read(path));
  }

  /** The values as they are now, saved or not. */
  get main(): ResourceRecord {
    return this.document.get(resourceTable, MAIN_RECORD) as ResourceRecord;
  }

  /** The id that references to its file hold. */
  get fileId(): string {
    return this.saved.id;
  }

  get fields(): Fields | undefined {
    return this.store.fieldsOf(this.main);
  }

  get canUndo(): boolean {
    return this.document.history.undoLabel !== undefined || this.document.openTransaction !== undefined;
  }

  get canRedo(): boolean {
    return this.document.history.redoLabel !== undefined;
  }

  undo(): void {
    this.document.undo();
  }

  redo(): void {
    this.document.redo();
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      this.document.openTransaction?.commit();
      const { content, store } = this;
      const { revision } = this.document.history;
      const version = await store.write(this.path, content, this.saved.version).catch(async (error) => {
        if (!(error instanceof FileConflictError)) throw error;
        this.stale.set(true);
        return (await this.mayOverwrite(error)) ? store.write(this.path, content, undefined) : undefined;
      });
      if (version === undefined) return;
      // Listed first, so that those who use the file go from the unsaved content straight to the saved.
      // It is saved even if that fails, or the next save would take this one for someone else's.
      await this.editor.project
        .refresh()
        .finally(() => this.settle({ id: content.main.id, version, revision }));
    });
  }

  /** Takes the file's content as one more undo step. Unless `discard` is set, unsaved changes stay. */
  follow(discard: boolean): void {
    const { project, log } = this.editor;
    const reread = async (): Promise<void> => {
      const stored = await this.store.read(this.path);
      if (!discard && stored.version === this.saved.version) return;
      if (!discard && this.hasEdits) return this.stale.set(true);
      this.replaceRecords("Take the Disk's Version", recordsOf(stored));
      this.settle({ id: stored.main.id, version: stored.version, revision: this.document.history.revision });
    };
    project.work
      .run("Reading the file", () => this.inTurn(reread))
      .catch((error: unknown) => log.failure(error));
  }

  /** True while an editor holds work that is not in the document yet. It calls `update` when that changes. */
  protected get hasDraft(): boolean {
    return false;
  }

  private replaceRecords(label: string, records: ReadonlyMap<string, ResourceRecord>): void {
    this.document.transact(label, (transaction) => {
      for (const id of [...this.document.all(resourceTable).keys()])
        if (!records.has(id)) transaction.remove(resourceTable, id);
      for (const record of records.values()) transaction.put(resourceTable, record);
    });
  }

  /** If the file has changed since that work began, a save asks first. */
  private restore({ version, records }: JsonObject): void {
    if (!isObject(records) || !records[MAIN_RECORD]) throw new UserError("Its journal is damaged.");
    this.replaceRecords(
      "Restore Unsaved Work",
      new Map(Object.entries(records) as [string, ResourceRecord][]),
    );
    if (!this.dirty.value || version === this.saved.version) return;
    this.saved = { ...this.saved, version: String(version) };
    this.stale.set(true);
  }

  private get content(): ResourceFile {
    const inline = [...this.document.all(resourceTable).values()].filter(({ id }) => id !== MAIN_RECORD);
    return { main: { ...this.main, id: this.saved.id }, inline };
  }

  private get hasEdits(): boolean {
    return this.dirty.value || this.document.openTransaction !== undefined;
  }

  private watchDisk(): Dispose {
    const { project, log } = this.editor;
    const stampOf = (path: string): string => {
      const entry = project.listing.value.get(path);
      return entry ? `${entry.size}:${entry.modified}` : "";
    };
    const look = (): readonly [string, string] => [stampOf(this.path), stampOf(this.path + SIDECAR_SUFFIX)];
    let seen = look();
    return project.listing.subscribe(() => {
      const [file, sidecar] = look();
      if (file !== "" && (file !== seen[0] || sidecar !== seen[1])) this.follow(false);
      // Whatever shows the file reports that it is missing, so a second toast is only for edits that are at stake.
      if (file === "" && seen[0] !== "")
        log[this.hasEdits ? "warn" : "info"](`${this.path} is open here, but gone from the disk.`);
      seen = [file, sidecar];
    });
  }

  private followMoves(moves: Moves): void {
    const path = moves.get(this.path);
    if (path !== undefined) {
      this.withdraw();
      this.path = path;
    }
    this.document.rewrite((record) => followMoves(record, moves));
    this.update();
  }

  private async mayOverwrite(conflict: FileConflictError): Promise<boolean> {
    const { dialogs } = this.editor;
    if (!dialogs) throw conflict;
    const answer = await dialogs.choose({
      title: "The file has changed",
      message: `${conflict.message} Saving replaces those changes.`,
      choices: [{ id: "overwrite", label: "Overwrite", tone: "danger" }],
    });
    return answer !== undefined;
  }

  private settle(saved: AssetSession["saved"]): void {
    this.saved = saved;
    this.stale.set(false);
    this.update();
  }

  protected update(): void {
    if (this.isClosed) return;
    this.dirty.set(this.document.history.revision !== this.saved.revision || this.hasDraft);
    if (this.hasEdits) {
      this.isShown = true;
      this.store.show?.(this.path, this.content);
    } else this.withdraw();
  }

  private withdraw(): void {
    if (this.isShown) this.store.show?.(this.path, undefined);
    this.isShown = false;
  }

  private close(): void {
    this.isClosed = true;
    this.withdraw();
  }
}
