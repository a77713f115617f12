import { Fragment, type ReactNode, useMemo } from "react";
import { commands, defineCommand, type Editor, keyBindings, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { fileNameOf } from "../../project/index.ts";
import {
  Caret,
  CommandButton,
  EmptyState,
  panels,
  SearchField,
  shellLayers,
  useCell,
  useEditor,
} from "../../ui/index.ts";
import { type AssetBrowser, assetBrowser } from "./asset-browser.ts";
import { assetMenuItems, deleteSelected } from "./asset-commands.ts";
import { trailTo } from "./asset-folders.ts";
import { AssetGrid } from "./asset-grid.tsx";
import "./assets.css";
import { FileDrop } from "./file-drop.tsx";
import { FolderTree } from "./folder-tree.tsx";
import { importIncoming } from "./incoming-files.ts";

function chooseFiles(editor: Editor): void {
  const current = editor.service(assetBrowser).current.value;
  const folder = current.startsWith("assets/") ? current : undefined;
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => void importIncoming(editor, [...(input.files ?? [])], folder));
  input.click();
}

const chooseImport = defineCommand({
  id: "asset.chooseFiles",
  title: "Import…",
  run: ({ editor }) => chooseFiles(editor),
});

function Breadcrumb({ browser }: { readonly browser: AssetBrowser }): ReactNode {
  const { name } = useEditor().project.manifest;
  const current = useCell(browser.current);
  return (
    <nav className="breadcrumb" aria-label="Folder">
      {trailTo(current).map((path) => (
        <Fragment key={path}>
          {path !== "" && <Caret towards="right" />}
          <button
            type="button"
            className="ellipsis"
            aria-current={path === current}
            onClick={() => browser.show(path)}
          >
            {fileNameOf(path) || name}
          </button>
        </Fragment>
      ))}
    </nav>
  );
}

function AssetsPanel(): ReactNode {
  const browser = useEditor().service(assetBrowser);
  const folders = useCell(browser.folders);
  const current = useCell(browser.current);
  const query = useCell(browser.query);
  const items = useMemo(() => browser.itemsOf(folders, current, query), [browser, folders, current, query]);
  const searching = query.trim() !== "";
  const noModels =
    !folders.has("assets") && !items.some(({ kind }) => kind === "model" || kind === "placeable");
  return (
    <div className="assets">
      <FolderTree browser={browser} />
      <div className="asset-side">
        <div className="panel-toolbar">
          {searching ? (
            <strong className="breadcrumb">Whole project</strong>
          ) : (
            <Breadcrumb browser={browser} />
          )}
          <span className="asset-total ellipsis">
            {items.length} {items.length === 1 ? "item" : "items"}
            {noModels && !searching && " · Drop glTF, GLB or PNG files here to import them"}
          </span>
          <SearchField label="Search assets" value={query} onChange={(text) => browser.query.set(text)} />
          <CommandButton command={chooseImport.id} icon="import" label="Import" />
        </div>
        <AssetGrid browser={browser} items={items} place={`${current} ${query}`}>
          {searching ? (
            <EmptyState icon="search" title="No file matches">
              The search looks at the names of all the project's files.
            </EmptyState>
          ) : (
            <EmptyState icon="import" title="No assets yet">
              Drop glTF, GLB or PNG files, or a whole folder, anywhere on the editor.
            </EmptyState>
          )}
        </AssetGrid>
      </div>
    </div>
  );
}

export const assetsEditor = definePlugin({
  id: "assets/editor",
  requires: ["tools/commands", "import/commands"],
  activate(context) {
    context.add(panels, { id: "assets", title: "Assets", icon: "folder", area: "bottom", Body: AssetsPanel });
    context.add(shellLayers, { id: "file drop", Body: FileDrop });
    context.add(commands, chooseImport, deleteSelected);
    context.add(keyBindings, { chord: "Delete", command: deleteSelected.id, context: "assets" });
    context.add(menuItems, ...assetMenuItems);
    context.add(menuItems, { menu: "file", group: "3 import", command: chooseImport.id, icon: "import" });
  },
});
