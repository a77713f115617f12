import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Editor, MenuContext, Point, PointerInput } from "../../editor/index.ts";
import { type Dispose, disposeAll, messageOf } from "../../plugin/index.ts";
import { pixelGridStep } from "../../render/index.ts";
import { BarItems, PopupMenu, useCell, useDerived, useEditor } from "../../ui/index.ts";
import { acceptAssetDrops } from "./drop-events.ts";
import { landingAt } from "./landing.ts";
import { forwardPointerEvents } from "./pointer-events.ts";
import { sceneSurface } from "./scene-surface.ts";
import "./viewport.css";

interface OpenMenu {
  readonly at: Point;
  readonly context: MenuContext;
}

/** A right click on a node that is not selected selects it first, so that the menu acts on what was clicked. */
function menuAt(editor: Editor, element: HTMLElement, point: PointerInput): OpenMenu {
  const { selection } = editor.tab;
  const node = editor.picker.pick("context-menu", point)?.node;
  if (node && !selection.has(node)) selection.set([node]);
  const { left, top } = element.getBoundingClientRect();
  return {
    at: { x: left + point.x, y: top + point.y },
    context: {
      at: point,
      point: landingAt(editor, point),
      normal: editor.picker.surface("drop", point).normal?.toArray(),
    },
  };
}

function followCursor(editor: Editor, element: HTMLElement): Dispose {
  const { input, mode, commandStateChanged } = editor;
  const update = (): void => {
    element.style.cursor =
      input.gesture.value?.cursor ??
      mode.current?.cursor?.(editor) ??
      (input.hovering.value ? "pointer" : "");
  };
  return disposeAll(
    ...[input.gesture, input.hovering, mode, commandStateChanged].map((signal) => signal.subscribe(update)),
  );
}

function Readout(): ReactNode {
  const editor = useEditor();
  const selected = useDerived([editor.selectionChanged], () => editor.tab.selection.nodes.length);
  const empty = useDerived(
    [editor.sceneChanged, editor.tabs.active],
    () => editor.tab.scene.nodes.size === 0,
  );
  const grid = useDerived([editor.cameraChanged], () =>
    editor.tab.camera.flat ? `${pixelGridStep(editor.tab.camera.zoom)} px` : "1 m",
  );
  const asset = editor.tab.scene.is2d ? "an image" : "a model";
  if (empty)
    return (
      <p className="viewport-readout">Right-click to create something, or drag {asset} in from Assets.</p>
    );
  return (
    <p className="viewport-readout">
      <span className={selected > 0 ? "viewport-count" : undefined}>{selected} selected</span> · Grid {grid}
    </p>
  );
}

export function ScenePanel(): ReactNode {
  const editor = useEditor();
  const { space } = useCell(editor.tabs.active).scene;
  const surface = useRef<HTMLDivElement>(null);
  const [menu, setMenu] = useState<OpenMenu>();
  const [failure, setFailure] = useState<string>();

  useEffect(() => {
    const element = surface.current as HTMLElement;
    try {
      return disposeAll(
        editor.service(sceneSurface).attach(element),
        forwardPointerEvents(element, editor),
        acceptAssetDrops(element, editor),
        followCursor(editor, element),
        editor.input.contextMenuRequested.subscribe((point) => setMenu(menuAt(editor, element, point))),
      );
    } catch (error) {
      setFailure(messageOf(error));
      return undefined;
    }
  }, [editor]);

  return (
    <div className="viewport" data-space={space}>
      <div
        ref={surface}
        className="viewport-surface"
        role="application"
        aria-label="Scene view"
        data-first-focus
        data-key-context="viewport"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the view takes keys, so it must take the focus
        tabIndex={0}
      />
      {failure === undefined ? (
        <>
          <div className="viewport-controls">
            <div className="viewport-bar">
              <BarItems bar="viewport" />
            </div>
            <div className="viewport-side">
              <BarItems bar="viewport-side" />
            </div>
          </div>
          <Readout />
        </>
      ) : (
        <p className="viewport-failure" role="alert">
          The scene view could not start. {failure}
        </p>
      )}
      {menu && <PopupMenu menu="viewport" {...menu} onClose={() => setMenu(undefined)} />}
    </div>
  );
}
