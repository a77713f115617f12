import type { Editor, MenuContext, MenuItem } from "../../editor/index.ts";
import { findPlacer } from "../../project/index.ts";
import { allFactories } from "../asset-files/commands.ts";
import {
  createHere,
  deleteSelected,
  duplicateSelected,
  editImportSettings,
  findReferences,
  moveSelected,
  reimportSelected,
  renameSelected,
} from "./asset-commands.ts";

const pathOf = ({ path }: MenuContext): object => ({ path });
const onFile = ({ project }: Editor, { path = "" }: MenuContext): boolean => project.listing.value.has(path);

export const assetMenuItems: readonly MenuItem[] = [
  {
    menu: "asset",
    group: "1 use",
    command: "asset.open",
    args: pathOf,
    label: "Open",
    icon: "folder-open",
    shown: onFile,
  },
  {
    menu: "asset",
    group: "1 use",
    command: "asset.place",
    args: pathOf,
    label: "Place in Scene",
    icon: "plus",
    shown: ({ registry }, { path = "" }) => findPlacer(registry, path) !== undefined,
  },
  { menu: "asset", group: "3 organise", command: renameSelected.id, label: "Rename…", icon: "rename" },
  { menu: "asset", group: "3 organise", command: moveSelected.id, label: "Move To…", icon: "folder" },
  {
    menu: "asset",
    group: "3 organise",
    command: duplicateSelected.id,
    label: "Duplicate",
    icon: "duplicate",
  },
  { menu: "asset", group: "5 source", command: findReferences.id, icon: "search" },
  { menu: "asset", group: "5 source", command: reimportSelected.id, label: "Reimport", icon: "import" },
  { menu: "asset", group: "5 source", command: editImportSettings.id },
  { menu: "asset", group: "9 delete", command: deleteSelected.id, label: "Delete…", icon: "trash" },
  {
    menu: "asset-create",
    group: "1 folder",
    command: createHere.id,
    args: { type: "Folder" },
    label: "Folder",
    icon: "folder",
  },
  {
    menu: "asset-create",
    group: "2 files",
    id: "factories",
    generate: ({ registry }) =>
      allFactories(registry).map(({ type, title, icon = "file" }) => ({
        command: createHere.id,
        args: { type },
        label: title,
        icon,
      })),
  },
  { menu: "asset-folder", group: "1 create", submenu: "asset-create", label: "New", icon: "plus" },
  { menu: "asset-folder", group: "1 create", command: "asset.chooseFiles", icon: "import" },
  { menu: "file", group: "1 open", submenu: "asset-create", label: "New Asset", icon: "plus" },
];
