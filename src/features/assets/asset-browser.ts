import { defineService, type Editor } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import { findPlacer, findTemplateLoader, hasSuffix, SCENE_SUFFIX } from "../../project/index.ts";
import { commonFolder, type Folders, foldersOf, searchFiles, trailTo } from "./asset-folders.ts";

export interface AssetItem {
  readonly path: string;
  readonly kind: "folder" | "scene" | "model" | "placeable" | "file";
}

const KIND_ORDER = ["folder", "scene", "model", "placeable", "file"];

/** Where the Assets panel is looking. It outlives the panel, which is unmounted while it is covered. */
export class AssetBrowser {
  readonly folders: Cell<Folders>;
  readonly current = new Cell("");
  readonly unfolded = new Cell<ReadonlySet<string>>(new Set());
  readonly query = new Cell("");
  /** The paths of the selected cards. They are always among those that are listed. */
  readonly selected = new Cell<ReadonlySet<string>>(new Set());

  constructor(private readonly editor: Editor) {
    const { listing } = editor.project;
    this.folders = new Cell(foldersOf(listing.value.keys()));
    listing.subscribe(() => {
      this.folders.set(foldersOf(listing.value.keys()));
      this.current.set(trailTo(this.current.value).findLast((path) => this.folders.value.has(path)) ?? "");
    });
    for (const place of [this.current, this.query]) place.subscribe(() => this.selected.set(new Set()));
    this.showWhereAre([...listing.value.keys()]);
  }

  /** Shows the folder that holds these files' models or, if there is none, whatever else of them can be placed. */
  showWhereAre(paths: readonly string[]): void {
    const ofKind = (kind: AssetItem["kind"]): string[] => paths.filter((path) => this.kindOf(path) === kind);
    const models = ofKind("model");
    this.show(commonFolder(models.length > 0 ? models : ofKind("placeable")));
  }

  show(folder: string): void {
    this.query.set("");
    this.current.set(folder);
    this.unfolded.set(new Set([...this.unfolded.value, ...trailTo(folder)]));
  }

  setUnfolded(folder: string, unfolded: boolean): void {
    const others = [...this.unfolded.value].filter((other) => other !== folder);
    this.unfolded.set(new Set(unfolded ? [...others, folder] : others));
  }

  /** What a folder holds or a search finds, with what can be used ahead of textures and buffers. */
  itemsOf(folders: Folders, current: string, query: string): AssetItem[] {
    const folder =
      query.trim() === "" ? folders.get(current) : { folders: [], files: searchFiles(folders, query) };
    const items: AssetItem[] = [
      ...(folder?.folders ?? []).map(({ path }) => ({ path, kind: "folder" as const })),
      ...(folder?.files ?? []).map((path) => ({ path, kind: this.kindOf(path) })),
    ];
    return items.sort((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
  }

  open({ path, kind }: AssetItem): void {
    if (kind === "folder") this.show(path);
    // Dressing a level is mostly placing, so that keeps the double click. The card's menu opens such a file.
    else if (kind === "model" || kind === "placeable") void this.editor.invoke("asset.place", { path });
    else void this.editor.invoke("asset.open", { path });
  }

  private kindOf(path: string): AssetItem["kind"] {
    if (hasSuffix(path, SCENE_SUFFIX)) return "scene";
    if (findTemplateLoader(this.editor.registry, path)) return "model";
    return findPlacer(this.editor.registry, path) ? "placeable" : "file";
  }
}

export const assetBrowser = defineService((editor) => new AssetBrowser(editor));
