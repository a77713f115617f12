import { Fragment, type ReactNode, useEffect, useMemo } from "react";
import { fileNameOf } from "../../project/index.ts";
import {
  Button,
  Caret,
  CommandButton,
  Dropdown,
  EmptyState,
  MenuButton,
  MenuDivider,
  MenuOption,
  SearchField,
  Segmented,
  useCell,
  useDerived,
  useEditor,
} from "../../ui/index.ts";
import { type AssetBrowser, assetBrowser, assetLayout } from "./asset-browser.ts";
import { trailTo } from "./asset-folders.ts";
import { AssetGrid } from "./asset-grid.tsx";
import { FolderTree } from "./folder-tree.tsx";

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

function TypeFilter({ browser }: { readonly browser: AssetBrowser }): ReactNode {
  const filter = useCell(browser.filter);
  const options = (): ReactNode => (
    <>
      <MenuOption
        label="All types"
        checked={filter === undefined}
        onSelect={() => browser.filter.set(undefined)}
      />
      <MenuDivider />
      {browser.typeCounts.map(([type, count]) => (
        <MenuOption
          key={type}
          label={`${type} (${count})`}
          checked={type === filter}
          onSelect={() => browser.filter.set(type)}
        />
      ))}
    </>
  );
  return (
    <Dropdown
      icon="filter"
      label={filter}
      title="Filter by type"
      data-on={filter !== undefined}
      options={options}
    />
  );
}

const LAYOUTS = { grid: "Show as grid", list: "Show as list" } as const;

function LayoutSwitch({ layout }: { readonly layout: keyof typeof LAYOUTS }): ReactNode {
  const { settings, log } = useEditor();
  return (
    <Segmented label="Layout of files">
      {(Object.keys(LAYOUTS) as (typeof layout)[]).map((one) => (
        <Button
          key={one}
          icon={`as-${one}`}
          title={LAYOUTS[one]}
          aria-pressed={one === layout}
          onClick={() => void settings.set(assetLayout, one).catch((error: unknown) => log.failure(error))}
        />
      ))}
    </Segmented>
  );
}

export function AssetsPanel(): ReactNode {
  const editor = useEditor();
  const browser = editor.service(assetBrowser);
  const [folders, current, query, filter] = [
    useCell(browser.folders),
    useCell(browser.current),
    useCell(browser.query),
    useCell(browser.filter),
  ];
  const layout = useDerived([editor.settings.changed], () => editor.settings.get(assetLayout));
  const items = useMemo(
    () => browser.itemsOf(folders, current, query, filter),
    [browser, folders, current, query, filter],
  );
  useEffect(() => browser.selected.subscribe(() => editor.commandStateChanged.emit()), [browser, editor]);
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
            {items.length.toLocaleString("en")} {items.length === 1 ? "item" : "items"}
            {noModels && !searching && " · Drop files here to import"}
          </span>
          <SearchField label="Search assets" value={query} onChange={(text) => browser.query.set(text)} />
          <TypeFilter browser={browser} />
          <LayoutSwitch layout={layout} />
          <MenuButton menu="asset-create" icon="plus" label="New asset" iconOnly />
          <CommandButton command="asset.chooseFiles" icon="import" label="Import" />
        </div>
        <AssetGrid
          key={layout}
          browser={browser}
          items={items}
          asList={layout === "list"}
          place={`${current} ${query} ${filter}`}
        >
          {searching || filter !== undefined ? (
            <EmptyState icon="search" title="No file matches">
              The search looks at the names of all the project's files, and the filter at this folder and
              those below it.
            </EmptyState>
          ) : (
            <EmptyState icon="import" title={current === "" ? "No assets yet" : "This folder is empty"}>
              Drag files onto the folder's name, make one with +, or drop models, images and sounds on the
              editor.
            </EmptyState>
          )}
        </AssetGrid>
      </div>
    </div>
  );
}
