import { z } from "zod";
import { defineService, defineSetting, type Editor } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import { folderOf, type Moves, placingProblem } from "../../project/index.ts";
import { findAssetEditor } from "../tools/commands.ts";
import { commonFolder, type Folders, foldersOf, searchFiles, trailTo } from "./asset-folders.ts";
import { type AssetType, createTyper, FOLDER } from "./asset-types.ts";

export interface AssetItem extends AssetType {
  readonly path: string;
}

export const assetLayout = defineSetting<"grid" | "list">({
  key: "assetLayout",
  type: z.enum(["grid", "list"]),
  default: "grid",
});

const KIND_ORDER = ["folder", "scene", "model", "placeable", "file"];

/** Where the Assets panel is looking. It outlives the panel, which is unmounted while it is covered. */
export class AssetBrowser {
  readonly folders: Cell<Folders>;
  readonly current = new Cell("");
  readonly unfolded = new Cell<ReadonlySet<string>>(new Set());
  readonly query = new Cell("");
  /** With a type, the panel lists the files of that type in the folder and all below it. */
  readonly filter = new Cell<string | undefined>(undefined);
  /** The paths of the selected cards. */
  readonly selected = new Cell<ReadonlySet<string>>(new Set());
  /** The card that the arrow keys move from, which is kept in view. */
  readonly active = new Cell<string | undefined>(undefined);
  /** A project lists only files, so a new folder is known just here until something is put in it. */
  private readonly emptyFolders = new Set<string>();

  constructor(private readonly editor: Editor) {
    const { listing, moved } = editor.project;
    this.folders = new Cell(foldersOf(listing.value.keys()));
    listing.subscribe(() => this.list());
    moved.subscribe((moves) => this.followMoves(moves));
    for (const place of [this.current, this.query, this.filter]) place.subscribe(() => this.select([]));
    this.showWhereAre([...listing.value.keys()]);
  }

  /** Shows the folder that holds these files' models or, if there is none, whatever else of them can be placed. */
  showWhereAre(paths: readonly string[]): void {
    const typeOf = createTyper(this.editor.registry);
    const ofKind = (kind: AssetItem["kind"]): string[] => paths.filter((path) => typeOf(path).kind === kind);
    const models = ofKind("model");
    this.show(commonFolder(models.length > 0 ? models : ofKind("placeable")));
  }

  show(folder: string): void {
    this.query.set("");
    this.current.set(folder);
    this.unfolded.set(new Set([...this.unfolded.value, ...trailTo(folder)]));
  }

  /** Shows the folder of the first of these, with them selected. */
  reveal(paths: readonly string[]): void {
    this.filter.set(undefined);
    this.show(folderOf(paths[0] ?? ""));
    this.select(paths);
  }

  select(paths: readonly string[]): void {
    this.selected.set(new Set(paths));
    this.active.set(paths[0]);
  }

  isEmptyFolder(path: string): boolean {
    const folder = this.folders.value.get(path);
    return (
      folder !== undefined &&
      folder.files.length === 0 &&
      folder.folders.every((one) => this.isEmptyFolder(one.path))
    );
  }

  setEmptyFolder(path: string, exists: boolean): void {
    for (const other of this.emptyFolders) if (trailTo(other).includes(path)) this.emptyFolders.delete(other);
    if (exists) this.emptyFolders.add(path);
    this.list();
  }

  setUnfolded(folder: string, unfolded: boolean): void {
    const others = [...this.unfolded.value].filter((other) => other !== folder);
    this.unfolded.set(new Set(unfolded ? [...others, folder] : others));
  }

  /** What a folder holds or a search finds, with what can be used ahead of textures and buffers. */
  itemsOf(folders: Folders, current: string, query: string, filter: string | undefined): AssetItem[] {
    const typeOf = createTyper(this.editor.registry);
    const searching = query.trim() !== "";
    const below = (path: string): boolean => searching || current === "" || path.startsWith(`${current}/`);
    const folder =
      searching || filter !== undefined
        ? { folders: [], files: searchFiles(folders, query).filter(below) }
        : folders.get(current);
    const items: AssetItem[] = [
      ...(folder?.folders ?? []).map(({ path }) => ({ path, ...FOLDER })),
      ...(folder?.files ?? []).map((path) => ({ path, ...typeOf(path) })),
    ];
    return items
      .filter(({ type }) => type === (filter ?? type))
      .sort((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
  }

  /** The types that the project has, with how many files of each. */
  get typeCounts(): [string, number][] {
    const counts = new Map<string, number>();
    const typeOf = createTyper(this.editor.registry);
    for (const path of searchFiles(this.folders.value, "")) {
      const { type } = typeOf(path);
      counts.set(type, (counts.get(type) ?? 0) + 1);
    }
    return [...counts].sort(
      ([a], [b]) => Number(a === "Other") - Number(b === "Other") || a.localeCompare(b),
    );
  }

  open({ path, kind }: AssetItem): void {
    if (kind === "folder") this.show(path);
    // Dressing a level is mostly placing, so that keeps the double click. The card's menu opens such a file.
    else if (kind === "model" || (kind === "placeable" && this.canPlace(path)))
      void this.editor.invoke("asset.place", { path });
    else void this.editor.invoke("asset.open", { path });
  }

  private canPlace(path: string): boolean {
    const { registry, tab } = this.editor;
    return placingProblem(registry, path, tab.scene.space) === undefined || !findAssetEditor(registry, path);
  }

  private list(): void {
    const { listing } = this.editor.project;
    for (const path of this.emptyFolders) {
      if ([...listing.value.keys()].some((file) => file.startsWith(`${path}/`)))
        this.emptyFolders.delete(path);
    }
    this.folders.set(foldersOf(listing.value.keys(), this.emptyFolders));
    this.current.set(trailTo(this.current.value).findLast((path) => this.folders.value.has(path)) ?? "");
  }

  private followMoves(moves: Moves): void {
    const stays = (path: string): boolean => folderOf(moves.get(path) ?? path) === folderOf(path);
    if ([...this.selected.value].some((path) => moves.has(path))) {
      this.select([...this.selected.value].filter(stays).map((path) => moves.get(path) ?? path));
    }
  }
}

export const assetBrowser = defineService((editor) => new AssetBrowser(editor));
