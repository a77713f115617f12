import type { ReactNode } from "react";
import {
  Button,
  PreviewView,
  type ToolWindowProps,
  takeTransportKey,
  useCell,
  useTransportClock,
} from "../../ui/index.ts";
import { AssetToolbar } from "../asset-editor/editor.tsx";
import type { EffectSession } from "./effect-session.ts";
import { Properties } from "./properties.tsx";
import { Timeline } from "./timeline.tsx";

type Props = ToolWindowProps<EffectSession>;

export function PreviewWindow({ session: { editing, preview, night } }: Props): ReactNode {
  const isNight = useCell(night);
  useTransportClock(editing.transport);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the view inside it
    <div className="vfx-panel" onKeyDown={(event) => takeTransportKey(event, editing)}>
      <PreviewView preview={preview}>
        <Button
          label="Night"
          title="Shows it in the dark, with bloom"
          aria-pressed={isNight}
          onClick={() => night.set(!isNight)}
        />
      </PreviewView>
    </div>
  );
}

export function TimelineWindow({ session }: Props): ReactNode {
  return <Timeline editing={session.editing} />;
}

export function PropertiesWindow({ session }: Props): ReactNode {
  return (
    <>
      <AssetToolbar session={session} />
      <Properties editing={session.editing} />
    </>
  );
}
