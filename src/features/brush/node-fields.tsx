import { type ReactNode, useEffect, useRef } from "react";
import type { Fields, ValuesOf } from "../../document/index.ts";
import type { SceneEdit } from "../../editor/index.ts";
import { PropertyGrid, useEditor } from "../../ui/index.ts";

interface NodeFieldsProps<F extends Fields> {
  /** Of the undo step. */
  readonly label: string;
  readonly fields: F;
  readonly value: ValuesOf<F>;
  write(edit: SceneEdit, value: ValuesOf<F>): void;
}

/** Rows for values that the scene holds. A drag shows in the view as it goes, and is one undo step. */
export function NodeFields<F extends Fields>({ label, fields, value, write }: NodeFieldsProps<F>): ReactNode {
  const editor = useEditor();
  const preview = useRef<SceneEdit>(undefined);
  useEffect(() => () => preview.current?.cancel(), []);
  const reported = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      editor.log.failure(error);
    }
  };
  const show = (shown: ValuesOf<F> | undefined): void => {
    if (!shown) preview.current?.cancel();
    // A run refuses the edit, which is said once, at its end.
    if (!shown || editor.tab.document.held) return;
    if (!preview.current) {
      preview.current = editor.beginEdit(label);
      preview.current.closed.subscribe(() => {
        preview.current = undefined;
      });
    }
    write(preview.current, shown);
  };
  const commit = (chosen: ValuesOf<F>): void => {
    const edit = editor.beginEdit(label);
    write(edit, chosen);
    edit.commit();
  };
  return (
    <PropertyGrid
      fields={fields}
      value={value}
      onPreview={(shown) => reported(() => show(shown))}
      onChange={(chosen) => reported(() => commit(chosen))}
    />
  );
}
