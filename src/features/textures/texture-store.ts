import { field, type ResourceFile, readField } from "../../document/index.ts";
import type { ToolContext } from "../../ui/index.ts";
import { type AssetStore, importSettingsStore } from "../asset-editor/editor.tsx";
import { type EncodedImage, IMAGE_FILE } from "../images/schema.ts";
import { TEXTURE, TEXTURE_SETTINGS, type TextureSettings } from "./schema.ts";

const ALL_SETTINGS = field.struct({ fields: TEXTURE_SETTINGS });

/** A texture's import settings. Unsaved ones show on every material, over the image as it is on disk now. */
export function textureStore({ editor, signal }: ToolContext): AssetStore {
  const { assets } = editor.project;
  const library = assets.libraryOf(TEXTURE);
  let unsaved:
    | { readonly path: string; readonly settings: TextureSettings; image?: EncodedImage }
    | undefined;
  const standIn = (): void => {
    const state = unsaved && assets.stateOf(IMAGE_FILE, { path: unsaved.path });
    if (!unsaved || state?.status !== "ready" || state.content === unsaved.image) return;
    unsaved.image = state.content;
    const texture = { image: state.content, settings: unsaved.settings };
    library.standIn(unsaved.path, () => texture);
  };
  signal.addEventListener("abort", assets.onChange(standIn));
  return {
    ...importSettingsStore(editor, TEXTURE_SETTINGS),
    show(path: string, content: ResourceFile | undefined) {
      unsaved = content && { path, settings: readField(ALL_SETTINGS, content.main) as TextureSettings };
      if (unsaved) standIn();
      else library.standIn(path, undefined);
    },
  };
}
