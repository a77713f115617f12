import { type ReactNode, useEffect, useRef } from "react";
import type { Dispose } from "../plugin/index.ts";
import { Button, Segmented } from "./button.tsx";
import { useEditor } from "./editor-context.ts";
import { PreviewSurface } from "./preview-surface.ts";
import type { PreviewCameraMode, PreviewWorld } from "./preview-world.ts";
import { useCell } from "./subscriptions.ts";

const MIDDLE_BUTTON_HELD = 4;
const PIXELS_PER_LINE = 33;

const CAMERAS: readonly { mode: PreviewCameraMode; label: string; hint: string }[] = [
  { mode: "orbit", label: "Orbit", hint: "Drag to orbit, Shift to pan, and scroll to zoom" },
  { mode: "free", label: "Free", hint: "Drag to look around, and fly with W, A, S, D, Q and E" },
];

function forwardInput(element: HTMLElement, surface: PreviewSurface, preview: PreviewWorld): Dispose {
  const { controls } = surface;
  const stop = new AbortController();
  const on = <K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (event: HTMLElementEventMap[K]) => void,
  ): void => element.addEventListener(type, listener, { signal: stop.signal, passive: false });
  let last = { x: 0, y: 0 };

  on("pointerdown", (event) => {
    element.focus({ preventScroll: true });
    element.setPointerCapture(event.pointerId);
    last = event;
  });
  on("mousedown", (event) => event.preventDefault());
  on("pointermove", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const step = { x: event.x - last.x, y: event.y - last.y };
    last = event;
    if (event.shiftKey || event.buttons & MIDDLE_BUTTON_HELD) controls.pan(step);
    else controls.turn(step);
  });
  on("wheel", (event) => {
    event.preventDefault();
    controls.wheel(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE));
  });
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.toUpperCase() === "F") preview.frame();
    else if (controls.keyDown(event.code)) surface.requestFrame();
    else return;
    // The keymap leaves a prevented key alone, so the scene's own camera and gizmo stay as they are.
    event.preventDefault();
  });
  on("keyup", (event) => controls.keyUp(event.code));
  on("blur", () => controls.releaseKeys());
  return () => stop.abort();
}

interface PreviewViewProps {
  readonly preview: PreviewWorld;
  /** Leaves the choice of camera and floor out of its toolbar, for a narrow place. */
  readonly compact?: boolean;
  /** More for its toolbar. */
  readonly children?: ReactNode;
}

/** Shows a tool's preview world, with its camera controls. It fills its parent's spare height. */
export function PreviewView({ preview, compact, children }: PreviewViewProps): ReactNode {
  const editor = useEditor();
  const container = useRef<HTMLDivElement>(null);
  const cameraMode = useCell(preview.cameraMode);
  const floor = useCell(preview.floor);
  useEffect(() => {
    const element = container.current as HTMLElement;
    const surface = new PreviewSurface(editor, preview, element);
    const stopInput = forwardInput(element, surface, preview);
    return () => {
      stopInput();
      surface.dispose();
    };
  }, [editor, preview]);
  return (
    <div className="preview">
      <div className="panel-toolbar">
        {!compact && (
          <>
            <Segmented label="Camera">
              {CAMERAS.map(({ mode, label, hint }) => (
                <Button
                  key={mode}
                  label={label}
                  title={hint}
                  aria-pressed={mode === cameraMode}
                  onClick={() => preview.cameraMode.set(mode)}
                />
              ))}
            </Segmented>
            <Button label="Floor" aria-pressed={floor} onClick={() => preview.floor.set(!floor)} />
          </>
        )}
        <Button icon="focus" title="Frame everything" data-tip-keys="F" onClick={() => preview.frame()} />
        {children}
      </div>
      <div
        ref={container}
        className="preview-surface"
        role="application"
        aria-label="Preview"
        data-first-focus
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the view takes keys, so it must take the focus
        tabIndex={0}
      />
    </div>
  );
}
