import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { findAssetLoader } from "../../project/index.ts";
import type { AssetState } from "../../scene/index.ts";
import {
  Button,
  Caret,
  Dropdown,
  EmptyState,
  MenuOption,
  Segmented,
  type ToolWindowProps,
  useDerived,
  useEditor,
  useWindow,
  windowOf,
} from "../../ui/index.ts";
import { AssetForm, type AssetSession } from "../asset-editor/editor.tsx";
import type { EncodedImage } from "../images/schema.ts";
import { PANORAMA, TEXTURE, type TextureFile } from "./schema.ts";
import "./texture-editor.css";
import { CHANNELS, type PictureOptions, TexturePicture } from "./texture-picture.ts";

type Props = ToolWindowProps<AssetSession>;

/** The file as materials get it now, with any unsaved settings. */
function useTexture(session: AssetSession): Partial<TextureFile> & { readonly problem?: string } {
  const { registry, project } = useEditor();
  const { assets } = project;
  const changed = useMemo(() => ({ subscribe: (notify: () => void) => assets.onChange(notify) }), [assets]);
  const state = useDerived([changed], (): AssetState<TextureFile | EncodedImage> => {
    const { path } = session;
    return findAssetLoader(registry, PANORAMA.name, path)
      ? assets.stateOf(PANORAMA, { path })
      : assets.stateOf(TEXTURE, { path });
  });
  if (state.status !== "ready") return state.status === "failed" ? { problem: state.message } : {};
  return "image" in state.content ? state.content : { image: state.content };
}

function mipSizes({ width, height }: EncodedImage): string[] {
  const count = Math.floor(Math.log2(Math.max(width, height))) + 1;
  return Array.from(
    { length: count },
    (_, mip) => `${Math.max(width >> mip, 1)} × ${Math.max(height >> mip, 1)}`,
  );
}

function Picture(options: PictureOptions): ReactNode {
  const { project, log } = useEditor();
  const view = useWindow();
  const holder = useRef<HTMLDivElement>(null);
  const redraw = useRef<(given: PictureOptions) => void>(undefined);
  useLayoutEffect(() => {
    const element = holder.current as HTMLElement;
    const canvas = element.appendChild(view.document.createElement("canvas"));
    const picture = new TexturePicture(canvas);
    let latest: PictureOptions | undefined;
    const updateAfter = (work: Promise<unknown>): void =>
      void project.work
        .run("Decoding the image", () => work.then(draw))
        .catch((error: unknown) => log.failure(error));
    const draw = (): void => {
      const [width = 0, height = 0] = [element.clientWidth, element.clientHeight].map((side) =>
        Math.round(side * view.devicePixelRatio),
      );
      if (latest && width * height > 0)
        picture.draw(latest, { width, height }, { assets: project.assets, updateAfter });
    };
    redraw.current = (given) => {
      latest = given;
      draw();
    };
    const observer = new (windowOf(element).ResizeObserver)(draw);
    observer.observe(element);
    return () => {
      latest = undefined;
      observer.disconnect();
      picture.dispose();
      canvas.remove();
    };
  }, [view, project, log]);
  useLayoutEffect(() => redraw.current?.(options));
  return <div ref={holder} className="texture-picture" role="img" aria-label="Texture" />;
}

export function TextureView({ session }: Props): ReactNode {
  const { image, settings, problem } = useTexture(session);
  const [channel, setChannel] = useState<PictureOptions["channel"]>("All");
  const [chosenMip, setMip] = useState(0);
  const [tiled, setTiled] = useState(false);
  if (problem)
    return (
      <EmptyState icon="warning" title="The image can't be shown">
        {problem}
      </EmptyState>
    );
  if (!image) return null;
  const sizes = mipSizes(image);
  const mip = settings?.mips ? Math.min(chosenMip, sizes.length - 1) : 0;
  const mipOptions = (): ReactNode =>
    sizes.map((size, level) => (
      <MenuOption
        key={size}
        label={`Mip ${level}: ${size}`}
        checked={level === mip}
        disabled={level > 0 && !settings?.mips ? "This image has no mips" : undefined}
        onSelect={() => setMip(level)}
      />
    ));
  return (
    <>
      <div className="panel-toolbar">
        <Segmented label="Channels">
          {CHANNELS.map((name) => (
            <Button
              key={name}
              label={name}
              aria-pressed={name === channel}
              onClick={() => setChannel(name)}
            />
          ))}
        </Segmented>
        {settings && (
          <Dropdown label={`Mip ${mip}`} options={mipOptions}>
            <Caret />
          </Dropdown>
        )}
        {settings && (
          <Button
            label="Tile"
            title="Shows three by three tiles"
            aria-pressed={tiled}
            onClick={() => setTiled(!tiled)}
          />
        )}
      </div>
      <Picture image={image} settings={settings} channel={channel} mip={mip} tiled={tiled} />
    </>
  );
}

export function TextureDetails({ session }: Props): ReactNode {
  const { registry } = useEditor();
  const { image, settings } = useTexture(session);
  // Four bytes a pixel, or eight for HDR. Mips add a third.
  const bytesPerPixel = settings ? (settings.mips ? 16 / 3 : 4) : 8;
  const kilobytes = (bytes: number): string => `${Math.ceil(bytes / 1024).toLocaleString("en")} KB`;
  const facts = image && (
    <dl className="texture-facts">
      <dt>Size</dt>
      <dd>{mipSizes(image)[0]}</dd>
      <dt>File</dt>
      <dd>{kilobytes(image.bytes.length)}</dd>
      <dt>On the GPU</dt>
      <dd>{kilobytes(image.width * image.height * bytesPerPixel)}</dd>
    </dl>
  );
  if (!findAssetLoader(registry, PANORAMA.name, session.path))
    return <AssetForm session={session}>{facts}</AssetForm>;
  return (
    <div className="asset-form">
      {facts}
      <p className="settings-note">
        A panorama has no settings. An Environment takes it as its sky and its light.
      </p>
    </div>
  );
}
