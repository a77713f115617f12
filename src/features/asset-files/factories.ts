import {
  createEmptyScene,
  newResourceFileId,
  resourceSuffix,
  resourceTypes,
  type Space,
  writeResourceFile,
  writeScene,
} from "../../document/index.ts";
import { newSceneId } from "../../editor/index.ts";
import { defineExtensionPoint, type Registry } from "../../plugin/index.ts";
import { SCENE_SUFFIX } from "../../project/index.ts";

/** Makes a new file of one type. Each resource type has one already. */
export interface AssetFactory {
  /** What `asset.create` calls it. */
  readonly type: string;
  readonly title: string;
  /** In lower case, with the dot. */
  readonly suffix: string;
  readonly icon?: string | undefined;
  content(registry: Registry): string | Promise<string>;
}

export const assetFactories = defineExtensionPoint<AssetFactory>("asset factories", ({ type }) => type);

export function sceneFactory(type: string, title: string, space: Space): AssetFactory {
  const content = (registry: Registry): string =>
    writeScene(registry, createEmptyScene(registry, space), newSceneId());
  return { type, title, suffix: SCENE_SUFFIX, icon: "scene", content };
}

export function allFactories(registry: Registry): AssetFactory[] {
  const ofResources = registry
    .all(resourceTypes)
    .filter(({ name }) => !registry.find(assetFactories, name))
    .map(({ name: type, title, icon }) => ({
      type,
      title,
      icon,
      suffix: resourceSuffix(type),
      content: () => writeResourceFile(registry, { main: { id: newResourceFileId(), type }, inline: [] }),
    }));
  return [...registry.all(assetFactories), ...ofResources];
}
