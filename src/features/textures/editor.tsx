import type { ReactNode } from "react";
import { definePlugin } from "../../plugin/index.ts";
import { findAssetLoader, hasSuffix } from "../../project/index.ts";
import { defineTool, type ToolWindowProps, thumbnailers, tools } from "../../ui/index.ts";
import { AssetSession, importSettingsStore } from "../asset-editor/editor.tsx";
import { assetEditors } from "../tools/commands.ts";
import { PANORAMA, PANORAMA_SUFFIXES, TEXTURE_SUFFIXES, textureSchema } from "./schema.ts";
import { textureStore } from "./texture-store.ts";

/** Loaded when the first texture is opened. */
let windows: typeof import("./texture-windows.tsx") | undefined;

function View(props: ToolWindowProps<AssetSession>): ReactNode {
  return windows && <windows.TextureView {...props} />;
}

function Details(props: ToolWindowProps<AssetSession>): ReactNode {
  return windows && <windows.TextureDetails {...props} />;
}

const textureTool = defineTool<AssetSession>({
  id: "texture",
  title: "Texture Editor",
  icon: "image",
  floating: { width: 720, height: 460 },
  windows: [
    { id: "picture", Body: View },
    { id: "settings", title: "Settings", side: "right", size: 280, Body: Details },
  ],
  async open(context) {
    const { editor, path = "" } = context;
    windows ??= await import("./texture-windows.tsx");
    const isPanorama = findAssetLoader(editor.registry, PANORAMA.name, path) !== undefined;
    return AssetSession.open(context, isPanorama ? importSettingsStore(editor, {}) : textureStore(context));
  },
});

const SUFFIXES = [...TEXTURE_SUFFIXES, ...PANORAMA_SUFFIXES];

export const textureEditor = definePlugin({
  id: "textures/editor",
  requires: [textureSchema.id, "asset-editor/editor"],
  activate(context) {
    context.add(tools, textureTool);
    context.add(thumbnailers, {
      id: "textures",
      // A PNG has a picture already, which keeps pixel art crisp.
      accepts: (_editor, path) =>
        !hasSuffix(path, ".png") && SUFFIXES.some((suffix) => hasSuffix(path, suffix)),
      render: async (editor, path) => (await import("./thumbnail.ts")).drawThumbnail(editor, path),
    });
    context.add(assetEditors, {
      extensions: SUFFIXES,
      tool: textureTool.id,
    });
  },
});
