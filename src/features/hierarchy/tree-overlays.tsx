import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import { createPortal } from "react-dom";
import type { SceneNode } from "../../scene/index.ts";
import { DraftInput, rowHeight, useCell, useDerived, useEditor, useWindow } from "../../ui/index.ts";
import type { Outline } from "./outline.ts";
import type { TreeDrops } from "./row-drag.ts";
import { indentation } from "./tree-row.tsx";

interface RenameProps {
  readonly outline: Outline;
  readonly tree: RefObject<HTMLElement | null>;
}

function NameField({ outline, tree, node }: RenameProps & { readonly node: SceneNode }): ReactNode {
  const editor = useEditor();
  const { document } = useWindow();
  const frame = useRef<HTMLDivElement>(null);
  const index = useDerived([outline.changed], () => outline.rows.indexOf(node)) ?? 0;
  useEffect(() => frame.current?.querySelector("input")?.focus({ preventScroll: true }), []);
  const rename = (text: string): void => {
    if (editor.tab !== outline.tab) return;
    void editor.invoke("node.set", { ids: [node.id], path: "name", value: text.trim() || null });
  };
  const finish = (): void => {
    outline.renaming.set(undefined);
    // If a click or Tab is taking the focus elsewhere, it still goes on to there.
    queueMicrotask(() => document.activeElement === document.body && tree.current?.focus());
  };
  const style = { top: index * rowHeight(), ...indentation(outline.rows.at(index)?.depth ?? 0) };
  return (
    <div ref={frame} className="tree-rename" style={style}>
      <DraftInput aria-label="New name" shown={node.label} pin={() => rename} onDone={finish} />
    </div>
  );
}

/** It lies over its row and is no part of it, so scrolling the row away loses no text. */
export function RenameField(props: RenameProps): ReactNode {
  const node = useCell(props.outline.renaming);
  return node && <NameField key={node.id} node={node} {...props} />;
}

export function DropMarker({ drops }: { readonly drops: TreeDrops }): ReactNode {
  const { target, refusal, caption } = useCell(drops.preview) ?? {};
  const { document } = useWindow();
  const refused = refusal !== undefined;
  return (
    <>
      {target && (
        <div
          className="tree-drop"
          data-where={target.where}
          data-refused={refused}
          style={{ top: target.index * rowHeight(), ...indentation(target.depth) }}
        />
      )}
      {caption &&
        createPortal(
          <div
            className="tooltip tree-caption"
            data-refused={refused}
            style={{ left: caption.x + 14, top: caption.y + 14 }}
          >
            {caption.text}
          </div>,
          document.body,
        )}
    </>
  );
}
