import { folderOf } from "../../project/index.ts";
import { assetDrag, useDropTarget, useEditor } from "../../ui/index.ts";
import { assetBrowser } from "./asset-browser.ts";

/** Makes an element take dragged cards into a folder. A card that is selected brings the whole selection. */
export function useFolderDrop(folder: string): ReturnType<typeof useDropTarget> {
  const editor = useEditor();
  const dragged = (path: string): string[] => {
    const selected = editor.service(assetBrowser).selected.value;
    return (selected.has(path) ? [...selected] : [path]).filter(
      (one) => folderOf(one) !== folder && one !== folder && !folder.startsWith(`${one}/`),
    );
  };
  return useDropTarget(
    assetDrag,
    ({ path }) => void editor.invoke("asset.move", { from: dragged(path), to: folder }),
    ({ path }) => dragged(path).length > 0,
  );
}
