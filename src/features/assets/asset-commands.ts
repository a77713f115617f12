import { defineCommand, type Editor, type MenuContext, type MenuItem } from "../../editor/index.ts";
import { findPlacer } from "../../project/index.ts";
import { assetBrowser } from "./asset-browser.ts";

function selectedFiles(editor: Editor): string[] {
  const { listing } = editor.project;
  return [...editor.service(assetBrowser).selected.value].filter((path) => listing.value.has(path));
}

export const deleteSelected = defineCommand({
  id: "asset.deleteSelected",
  title: "Delete Selected Files…",
  disabled: (editor) => (selectedFiles(editor).length > 0 ? undefined : "No file is selected in Assets"),
  run({ editor, dialogs }) {
    const args = { paths: selectedFiles(editor) };
    return dialogs ? editor.invoke("asset.delete", args) : editor.run("asset.delete", args);
  },
});

const pathOf = ({ path }: MenuContext): object => ({ path });

export const assetMenuItems: readonly MenuItem[] = [
  { menu: "asset", group: "1 use", command: "asset.open", args: pathOf, label: "Open", icon: "folder-open" },
  {
    menu: "asset",
    group: "1 use",
    command: "asset.place",
    args: pathOf,
    label: "Place in Scene",
    icon: "plus",
    shown: ({ registry }, { path = "" }) => findPlacer(registry, path) !== undefined,
  },
  { menu: "asset", group: "9 delete", command: deleteSelected.id, label: "Delete…", icon: "trash" },
];
