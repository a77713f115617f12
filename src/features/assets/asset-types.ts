import { resourceTypeOfPath, titleCase } from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";
import {
  assetLoaders,
  findBySuffix,
  findPlacer,
  findTemplateLoader,
  hasSuffix,
  kindSuffixOf,
  SCENE_SUFFIX,
} from "../../project/index.ts";
import { findAssetKind } from "../tools/commands.ts";

export interface AssetType {
  /** What a double click and a drag do with it. */
  readonly kind: "folder" | "scene" | "model" | "placeable" | "file";
  /** What the list and the filter call it. */
  readonly type: string;
  readonly icon: string;
  /** The ending that its card leaves out of its name. */
  readonly quietSuffix: string;
}

export const FOLDER: AssetType = { kind: "folder", type: "Folder", icon: "folder-filled", quietSuffix: "" };

const ICONS: Readonly<Record<string, string>> = {
  Image: "image",
  Texture: "image",
  Audio: "audio",
  Script: "script",
  Font: "font",
  Interface: "interface",
};

function describe(registry: Registry, path: string, suffix: string): AssetType {
  if (hasSuffix(path, SCENE_SUFFIX))
    return { kind: "scene", type: "Scene", icon: "scene", quietSuffix: suffix };
  if (findTemplateLoader(registry, path))
    return { kind: "model", type: "Model", icon: "model", quietSuffix: suffix };
  const resource = resourceTypeOfPath(registry, path);
  if (resource)
    return { kind: "file", type: resource.title, icon: resource.icon ?? "file", quietSuffix: suffix };
  const loaded = suffix === ".json" ? undefined : findBySuffix(registry.all(assetLoaders), path)?.type.name;
  const type = titleCase(findAssetKind(registry, path)?.name ?? loaded ?? "Other");
  const placeable = findPlacer(registry, path) !== undefined;
  return {
    kind: placeable ? "placeable" : "file",
    type,
    icon: ICONS[type] ?? "file",
    quietSuffix: placeable ? suffix : "",
  };
}

/** Tells what files are. It asks the registry once for each ending, so make a new one when that may have changed. */
export function createTyper(registry: Registry): (path: string) => AssetType {
  const known = new Map<string, AssetType>();
  return (path) => {
    const ending = /(\.[^./]+){0,2}$/.exec(path)?.[0].toLowerCase() ?? "";
    const type = known.get(ending) ?? describe(registry, path, kindSuffixOf(registry, path));
    known.set(ending, type);
    return type;
  };
}
