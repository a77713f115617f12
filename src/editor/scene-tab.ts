import {
  type Document,
  type LoadedScene,
  type SceneSnapshot,
  snapshotOf,
  writeScene,
} from "../document/index.ts";
import { Cell, inSlices, messageOf, type Registry, Signal } from "../plugin/index.ts";
import { type Expectation, fileNameOf, type Project, saveWithBlocks, stemOf } from "../project/index.ts";
import { Scene } from "../scene/index.ts";
import { amendStep } from "./amenders.ts";
import { encodeScene } from "./encode-scene.ts";
import { Scopes } from "./scopes.ts";
import { Selection } from "./selection.ts";
import { type Ancestor, type Rival, type Standing, TakingsIn } from "./takings-in.ts";
import { ViewCamera, type ViewSize } from "./view-camera.ts";

/** The file that a tab was read from or last saved to. */
export interface SceneFile {
  readonly path: string;
  readonly version: string;
}

/** A scene at the moment when it was told to save. */
interface Departure extends Pick<Ancestor, "baseline"> {
  readonly snapshot: SceneSnapshot;
  readonly revision: number;
}

export interface SaveTarget {
  readonly path: string;
  readonly sceneId: string | undefined;
  /** Left out, the file must be as this tab last saw it. */
  readonly expect?: Expectation;
}

export interface TabSetting {
  readonly tab: SceneTab;
  /** The instance there whose place it takes. */
  readonly instanceId: string;
}

let tabCount = 0;

/** One open scene, with its own history, selection and camera. */
export class SceneTab {
  /** Unique for as long as the program runs, whatever the tab is saved as. */
  readonly key = `tab-${++tabCount}`;
  readonly document: Document;
  readonly scene: Scene;
  readonly selection: Selection;
  readonly scopes: Scopes;
  readonly camera: ViewCamera;
  /** Fires when the title, the unsaved mark, `rival`, `saving` or `saveError` may have changed. */
  readonly statusChanged = new Signal();
  /** Fires when a save has completed. */
  readonly saved = new Signal();
  /** Tabs that hold the other half of an edit made here. Saving this one saves them first. */
  readonly savesWith = new Set<SceneTab>();
  /** Set while it is edited in place, in the midst of a scene that places it. */
  readonly setting = new Cell<TabSetting | undefined>(undefined);
  readonly takingsIn = new TakingsIn(
    () => ({
      ancestor: this.descent,
      version: this.version,
      id: this.id,
      savedRevision: this.savedRevision,
      rival: this.found,
    }),
    (standing) => this.stand(standing),
  );
  private id: string | undefined;
  private descent: Ancestor;
  /** Undefined if no state of the history is what the file holds. */
  private savedRevision: number | undefined = 0;
  private found: Rival | undefined;
  private savesUnderWay = 0;
  private lastSave: Promise<unknown> = Promise.resolve();
  private lastError: string | undefined;

  constructor(
    private readonly registry: Registry,
    readonly project: Project,
    viewSize: () => ViewSize,
    loaded: Pick<LoadedScene, "document" | "sceneId">,
    private source: SceneFile | { readonly untitled: string },
    blocks: ReadonlySet<string>,
  ) {
    this.id = loaded.sceneId;
    this.document = loaded.document;
    this.descent = { origin: this.version ?? "", baseline: this.document.baseline(), blocks };
    this.scene = new Scene(registry, this.document, project.templates, project.assets);
    this.selection = new Selection(this.scene);
    this.scopes = new Scopes(this.scene);
    this.camera = new ViewCamera(viewSize, this.scene.is2d);
    this.document.amend = (transaction, changes) => amendStep(this, transaction, changes);
    this.document.history.changed.subscribe(() => this.statusChanged.emit());
  }

  get sceneId(): string | undefined {
    return this.id;
  }

  /** Undefined for an untitled scene. */
  get path(): string | undefined {
    return "path" in this.source ? this.source.path : undefined;
  }

  get title(): string {
    return "path" in this.source ? stemOf(this.source.path) : this.source.untitled;
  }

  /** True if closing the tab would lose work. */
  get modified(): boolean {
    return this.document.history.revision !== this.savedRevision;
  }

  /** The revision of the history that the file holds. Undefined if it holds none, or there is no file. */
  get revisionOnDisk(): number | undefined {
    return this.path === undefined ? undefined : this.savedRevision;
  }

  /** True unless the scene is in a file as it stands. */
  get dirty(): boolean {
    return (
      this.modified || this.path === undefined || this.lastError !== undefined || this.found !== undefined
    );
  }

  /** Set while its file is known to hold something that it has not taken in. */
  get rival(): Rival | undefined {
    return this.found;
  }

  noteRival(rival: Rival | undefined): void {
    this.found = rival;
    this.statusChanged.emit();
  }

  /** For an untitled scene, it is the empty one that it began as. */
  get ancestor(): Ancestor {
    return this.descent;
  }

  /** Takes a newer version of its file as the one that a save may replace. `isSame` if the scene now equals it. */
  descendFrom(version: string, ancestor: Ancestor, id: string | undefined, isSame: boolean): void {
    const savedRevision = isSame ? this.document.history.revision : undefined;
    this.stand({ ancestor, version, id, savedRevision, rival: undefined });
  }

  /** Resolves when the saves that have begun are over, however they end. */
  async savesEnded(): Promise<void> {
    await this.lastSave;
  }

  get saving(): boolean {
    return this.savesUnderWay > 0;
  }

  /** Why the last save failed, until one succeeds. */
  get saveError(): string | undefined {
    return this.lastError;
  }

  /** The version of its file that it last read or wrote. */
  get version(): string | undefined {
    return "path" in this.source ? this.source.version : undefined;
  }

  /** Takes note that its file was changed in a way that it has also taken: a new path, a new id or moved references. */
  followFile(change: Partial<SceneFile>, sceneId = this.id): void {
    if ("path" in this.source) this.source = { ...this.source, ...change };
    this.id = sceneId;
    this.statusChanged.emit();
  }

  text(): string {
    return this.document.asAuthored(() => writeScene(this.registry, this.document, this.id));
  }

  /**
   * Saves the scene as it is now. Edits made while the write is under way stay unsaved. Saves queue, so that
   * a second one does not mistake the first one's file for someone else's.
   */
  save(target: SaveTarget): Promise<void> {
    const { document } = this;
    document.openTransaction?.cancel();
    const snapshot = document.asAuthored(() => snapshotOf(document, target.sceneId));
    const departure = { snapshot, baseline: document.baseline(), revision: document.history.revision };
    const earlier = this.lastSave;
    this.savesUnderWay++;
    this.statusChanged.emit();
    const save = this.project.work.run(`Saving ${fileNameOf(target.path)}`, async () => {
      await earlier;
      await this.write(target, departure);
    });
    this.lastSave = save.catch(() => undefined);
    return save;
  }

  private stand({ ancestor, version, id, savedRevision, rival }: Standing): void {
    this.descent = ancestor;
    this.savedRevision = savedRevision;
    this.found = rival;
    if (!rival) this.lastError = undefined;
    this.followFile(version === undefined ? {} : { version }, id);
  }

  private async write({ path, sceneId, expect }: SaveTarget, departure: Departure): Promise<void> {
    const { snapshot, baseline, revision } = departure;
    try {
      const { bytes, blocks } = await inSlices(encodeScene(this.registry, snapshot));
      // Side files go first: putting the scene file in place is what commits the save.
      await this.project.ids.writeSidecars();
      const lastSeen = "path" in this.source && this.source.path === path ? this.source : "absent";
      const commit = async (): Promise<void> => {
        const version = await this.project.files.write(path, bytes, expect ?? lastSeen);
        this.source = { path, version };
        this.descent = { origin: version, baseline, blocks };
      };
      await saveWithBlocks(this.project, blocks, commit, lastSeen === "absent" ? [] : this.descent.blocks);
      this.found = undefined;
      this.takingsIn.forget();
      this.id = sceneId;
      this.savedRevision = revision;
      this.lastError = undefined;
    } catch (error) {
      this.lastError = messageOf(error);
      throw error;
    } finally {
      this.savesUnderWay--;
      this.statusChanged.emit();
    }
    this.saved.emit();
  }
}
