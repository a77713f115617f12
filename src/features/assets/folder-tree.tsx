import { type ComponentProps, type KeyboardEvent, type MouseEvent, type ReactNode, useState } from "react";
import type { Point } from "../../editor/index.ts";
import { fileNameOf, folderOf } from "../../project/index.ts";
import { Caret, Icon, PopupMenu, rem, useCell, useEditor } from "../../ui/index.ts";
import type { AssetBrowser } from "./asset-browser.ts";
import type { Folder } from "./asset-folders.ts";
import { useFolderDrop } from "./folder-drop.ts";

function listed(
  folder: Folder,
  unfolded: ReadonlySet<string>,
  depth = 0,
): { folder: Folder; depth: number }[] {
  const below = unfolded.has(folder.path) ? folder.folders : [];
  return [{ folder, depth }, ...below.flatMap((child) => listed(child, unfolded, depth + 1))];
}

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function DropRow({ folder, ...rest }: ComponentProps<"div"> & { readonly folder: string }): ReactNode {
  // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus and names its active row
  return <div role="treeitem" {...rest} {...useFolderDrop(folder)} />;
}

export function FolderTree({ browser }: { readonly browser: AssetBrowser }): ReactNode {
  const { name } = useEditor().project.manifest;
  const current = useCell(browser.current);
  const unfolded = useCell(browser.unfolded);
  const rows = listed(useCell(browser.folders).get("") as Folder, unfolded);
  const index = rows.findIndex(({ folder }) => folder.path === current);
  const [menuAt, setMenuAt] = useState<Point>();
  const goTo = (path: string | undefined): void => {
    browser.query.set("");
    browser.current.set(path ?? current);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (menuAt) return;
    const open = unfolded.has(current) && rows[index]?.folder.folders.length !== 0;
    if (event.key === "ArrowDown") goTo(rows[index + 1]?.folder.path);
    else if (event.key === "ArrowUp") goTo(rows[index - 1]?.folder.path);
    else if (event.key === "ArrowRight") browser.setUnfolded(current, true);
    else if (event.key === "ArrowLeft" && open) browser.setUnfolded(current, false);
    else if (event.key === "ArrowLeft") goTo(folderOf(current));
    else return;
    event.preventDefault();
  };
  // The press has already made the row's folder the current one, which the menu acts on.
  const onContextMenu = (event: MouseEvent): void => {
    event.preventDefault();
    setMenuAt({ x: event.clientX, y: event.clientY });
  };
  return (
    <div
      className="folder-tree"
      role="tree"
      aria-label="Folders"
      tabIndex={0}
      aria-activedescendant={`folder-${index}`}
      onKeyDown={onKeyDown}
      onContextMenu={onContextMenu}
    >
      {menuAt && (
        <PopupMenu menu="asset-folder" context={{}} at={menuAt} onClose={() => setMenuAt(undefined)} />
      )}
      {rows.map(({ folder: { path, folders, files }, depth }, position) => (
        <DropRow
          key={path}
          folder={path}
          id={`folder-${position}`}
          ref={path === current ? scrollTo : undefined}
          className="folder-row"
          style={{ paddingLeft: rem(4 + depth * 14) }}
          aria-label={fileNameOf(path) || name}
          aria-description={`${files.length} inside`}
          aria-level={depth + 1}
          aria-selected={path === current}
          aria-expanded={folders.length > 0 ? unfolded.has(path) : undefined}
          onPointerDown={({ target }) => {
            const folds = folders.length > 0 && (target as Element).closest(".folder-fold");
            if (folds) browser.setUnfolded(path, !unfolded.has(path));
            else browser.show(path);
          }}
        >
          <span className="folder-fold">
            {folders.length > 0 && <Caret towards={unfolded.has(path) ? "down" : "right"} />}
          </span>
          <Icon name="folder-filled" size={14} />
          <span className="ellipsis">{fileNameOf(path) || name}</span>
          {path === current && files.length > 0 && (
            <span className="folder-count" data-aside={files.length} />
          )}
        </DropRow>
      ))}
    </div>
  );
}
