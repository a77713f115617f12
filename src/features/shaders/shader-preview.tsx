import { type ReactNode, useEffect, useRef } from "react";
import {
  Button,
  EmptyState,
  FrameLoop,
  PreviewView,
  Segmented,
  useCell,
  useDerived,
} from "../../ui/index.ts";
import { PREVIEW_SHAPES, type PreviewShape, showOnShape } from "./preview-stage.ts";
import type { ShaderSession } from "./shader-session.ts";

/** A window that was out of sight takes up where it left off. */
const LONGEST_STEP = 0.25;

function usesTime({ shader }: ShaderSession): boolean {
  const isClock = ({ type }: { readonly type: string }): boolean => type === "time" || type === "scroll";
  return shader.lastGood.value?.program.usesTime === true || shader.graph.graph.nodes.some(isClock);
}

/** The shader on a shape. Its clock is the preview's own, and runs only while this is on show. */
export function ShaderPreview({ session }: { readonly session: ShaderSession }): ReactNode {
  const { preview, shader, path } = session;
  const holder = useRef<HTMLDivElement>(null);
  const [shape, isPlaying] = [useCell(session.shape), useCell(session.isPlaying)];
  const isReady = useDerived([shader.lastGood], () => shader.lastGood.value !== undefined);
  const isTimed = useDerived([shader.compiled], () => usesTime(session));
  useEffect(() => {
    if (isReady) showOnShape(preview, path, shape);
  }, [preview, path, shape, isReady]);
  useEffect(() => {
    const element = holder.current as HTMLElement;
    const { time } = preview.scene;
    const loop = new FrameLoop(element, (seconds) => {
      if (!element.ownerDocument.hidden && element.checkVisibility())
        time.set(time.value + Math.min(seconds, LONGEST_STEP));
      return true;
    });
    if (isPlaying && isTimed) loop.request();
    return () => loop.stop();
  }, [preview, isPlaying, isTimed]);
  const tools = (
    <>
      <Segmented label="Shape">
        {Object.entries(PREVIEW_SHAPES).map(([name, { title, icon }]) => (
          <Button
            key={name}
            icon={icon}
            title={title}
            aria-pressed={name === shape}
            onClick={() => session.shape.set(name as PreviewShape)}
          />
        ))}
      </Segmented>
      {isTimed && (
        <Button
          label={isPlaying ? "Pause" : "Play"}
          title="Stops and starts the preview's time"
          onClick={() => session.isPlaying.set(!isPlaying)}
        />
      )}
    </>
  );
  return (
    <div className="shader-preview" ref={holder}>
      {isReady ? (
        <PreviewView preview={preview} compact>
          {tools}
        </PreviewView>
      ) : (
        <EmptyState icon="shader" title="Nothing to show">
          It shows here once its errors are mended.
        </EmptyState>
      )}
    </div>
  );
}
