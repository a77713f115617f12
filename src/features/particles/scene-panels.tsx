import { type KeyboardEvent, type ReactNode, useEffect } from "react";
import { Button, EmptyState, keyInputOf, useCell, useEditor } from "../../ui/index.ts";
import { AssetToolbar } from "../asset-editor/editor.tsx";
import { Properties } from "./properties.tsx";
import { rehearser } from "./rehearser.ts";
import { type Selected, selectedEffect } from "./selected-effect.ts";
import { Timeline } from "./timeline.tsx";

type Open = Exclude<Selected, { title: string }>;

/** Shows the selected node's effect, or says why there is none. In a file's effect, Undo and Redo are the file's. */
function WithSelected({ children }: { children(open: Open): ReactNode }): ReactNode {
  const editor = useEditor();
  const service = editor.service(selectedEffect);
  useEffect(() => service.use(), [service]);
  const selected = useCell(service.current);
  if (!selected.editing)
    return (
      <EmptyState icon="particles" title={selected.title}>
        {selected.advice}
      </EmptyState>
    );
  const takeHistoryKey = (event: KeyboardEvent): void => {
    const { command } = editor.keymap.find(keyInputOf(event.nativeEvent), []) ?? {};
    const step = command === "edit.undo" ? "undo" : command === "edit.redo" ? "redo" : undefined;
    const isTyping = (event.target as Element).matches("input:not([data-untouched])");
    if (!step || !selected.file || isTyping) return;
    event.preventDefault();
    selected.file[step]();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls inside it
    <div className="vfx-panel" tabIndex={-1} onKeyDown={takeHistoryKey}>
      {children(selected)}
    </div>
  );
}

export function TimelinePanel(): ReactNode {
  const { outlines } = useEditor().service(rehearser);
  const isOutlined = useCell(outlines);
  return (
    <WithSelected>
      {({ editing }) => (
        <Timeline editing={editing}>
          <Button
            label="Outline"
            title="Outlines the chosen track's emitter in the scene view"
            aria-pressed={isOutlined}
            onClick={() => outlines.set(!isOutlined)}
          />
        </Timeline>
      )}
    </WithSelected>
  );
}

export function PropertiesPanel(): ReactNode {
  return (
    <WithSelected>
      {({ editing, file }) => (
        <>
          {file && <AssetToolbar session={file} />}
          <Properties editing={editing} />
        </>
      )}
    </WithSelected>
  );
}
