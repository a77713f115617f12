import { type ComponentProps, type DragEvent, memo, type PointerEvent, type ReactNode } from "react";
import { fileNameOf, folderOf, stemOf } from "../../project/index.ts";
import { assetDrag, Icon, useCell, useEditor, useThumbnail } from "../../ui/index.ts";
import type { AssetItem } from "./asset-browser.ts";
import { useFolderDrop } from "./folder-drop.ts";

export const ACTIVE_CARD_ID = "active-asset";

const HINTS = {
  folder: undefined,
  scene: "Double click to open, or drag into the scene to place it as a prefab",
  model: "Drag into the scene, or double click to place",
  placeable: "Drag into the scene or onto a field",
  file: "Double click to open",
};

/** The scene shows the model itself under the pointer, so the drag has no picture. It must be loaded beforehand. */
const NO_PICTURE = Object.assign(new Image(), {
  src: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/%3E",
});

function startDrag(event: DragEvent<HTMLElement>, { path, kind }: AssetItem): void {
  assetDrag.start(event, { path });
  if (kind !== "folder" && kind !== "file") event.dataTransfer.setDragImage(NO_PICTURE, 0, 0);
}

const KEPT_ENDING = 7;

/** The names in a pack tend to start alike, so a long one is cut in the middle. */
function CardName({ text }: { readonly text: string }): ReactNode {
  const letters = [...text];
  return (
    <div className="asset-name">
      <span className="ellipsis">{letters.slice(0, -KEPT_ENDING).join("")}</span>
      <span>{letters.slice(-KEPT_ENDING).join("")}</span>
    </div>
  );
}

function sizeText(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function Columns({ item: { path, type } }: { readonly item: AssetItem }): ReactNode {
  const size = useCell(useEditor().project.listing).get(path)?.size;
  return (
    <>
      <span className="ellipsis">{fileNameOf(path)}</span>
      <span className="ellipsis asset-column">{folderOf(path)}</span>
      <span className="ellipsis asset-column">{type}</span>
      <span className="asset-column asset-size">{size !== undefined && sizeText(size)}</span>
    </>
  );
}

interface AssetCardProps {
  readonly item: AssetItem;
  /** A row of the list, and not a tile of the grid. */
  readonly asRow: boolean;
  readonly inView: boolean;
  readonly active: boolean;
  readonly selected: boolean;
  onChoose(path: string, event: PointerEvent): void;
  onOpen(item: AssetItem): void;
}

function Card({
  item,
  asRow,
  inView,
  active,
  selected,
  onChoose,
  onOpen,
  drop,
}: AssetCardProps & { readonly drop?: ComponentProps<"div"> }): ReactNode {
  const { path, kind, icon, quietSuffix } = item;
  const { url, problem } = useThumbnail(path, inView);
  const name = kind === "scene" || kind === "model" ? stemOf(path) : fileNameOf(path);
  // A shader and its material often share a name and a picture, and a tile shows neither's suffix.
  const hasBadge = !asRow && Boolean(url) && kind !== "model" && quietSuffix !== "";
  return (
    // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list keeps the focus and names its active card
    <div
      role="option"
      className={asRow ? "asset-line" : "asset-card"}
      id={active ? ACTIVE_CARD_ID : undefined}
      aria-label={name}
      aria-selected={selected}
      data-path={path}
      data-kind={kind}
      data-tip={path}
      data-tip-note={problem ?? HINTS[kind]}
      draggable
      onPointerDown={(event) => onChoose(path, event)}
      onClick={(event) => onChoose(path, event as PointerEvent<HTMLDivElement>)}
      onDoubleClick={() => onOpen(item)}
      onDragStart={(event) => startDrag(event, item)}
      {...drop}
    >
      <div className="asset-picture">
        {url ? (
          <img src={url} alt="" draggable={false} />
        ) : (
          <Icon name={problem ? "warning" : icon} tint={problem && "amber"} size={asRow ? 16 : 30} />
        )}
      </div>
      {hasBadge && (
        <span className="asset-badge">
          <Icon name={icon} size={14} />
        </span>
      )}
      {asRow ? (
        <Columns item={item} />
      ) : (
        <CardName
          text={kind === "model" ? name : fileNameOf(path).slice(0, -quietSuffix.length || undefined)}
        />
      )}
    </div>
  );
}

function FolderCard(props: AssetCardProps): ReactNode {
  return <Card {...props} drop={useFolderDrop(props.item.path)} />;
}

export const AssetCard = memo(function AssetCard(props: AssetCardProps): ReactNode {
  return props.item.kind === "folder" ? <FolderCard {...props} /> : <Card {...props} />;
});
