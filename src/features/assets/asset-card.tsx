import { type DragEvent, memo, type PointerEvent, type ReactNode } from "react";
import { fileNameOf, stemOf } from "../../project/index.ts";
import { assetDrag, Icon, useThumbnail } from "../../ui/index.ts";
import type { AssetItem } from "./asset-browser.ts";

export const ACTIVE_CARD_ID = "active-asset";

const ICONS = { folder: "folder-filled", scene: "scene", model: "model", placeable: "file", file: "file" };
const HINTS = {
  folder: undefined,
  scene: "Double click to open",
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
  if (kind === "model" || kind === "placeable") event.dataTransfer.setDragImage(NO_PICTURE, 0, 0);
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

interface AssetCardProps {
  readonly item: AssetItem;
  readonly active: boolean;
  readonly selected: boolean;
  onChoose(path: string, event: PointerEvent): void;
  onOpen(item: AssetItem): void;
}

export const AssetCard = memo(function AssetCard({
  item,
  active,
  selected,
  onChoose,
  onOpen,
}: AssetCardProps): ReactNode {
  const { path, kind } = item;
  const { url, problem } = useThumbnail(path);
  const name = kind === "scene" || kind === "model" ? stemOf(path) : fileNameOf(path);
  const icon = kind !== "folder" && /\.(png|jpe?g|webp|ktx2)$/i.test(path) ? "image" : ICONS[kind];
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus and names its active card
    <div
      role="option"
      className="asset-card"
      id={active ? ACTIVE_CARD_ID : undefined}
      aria-label={name}
      aria-selected={selected}
      data-path={path}
      data-kind={kind}
      data-tip={path}
      data-tip-note={problem ?? HINTS[kind]}
      draggable={kind !== "folder"}
      onPointerDown={(event) => onChoose(path, event)}
      onDoubleClick={() => onOpen(item)}
      onDragStart={(event) => startDrag(event, item)}
    >
      <div className="asset-picture">
        {url ? (
          <img src={url} alt="" draggable={false} />
        ) : (
          <Icon name={problem ? "warning" : icon} tint={problem && "amber"} size={30} />
        )}
      </div>
      <CardName text={kind === "placeable" ? stemOf(path) : name} />
    </div>
  );
});
