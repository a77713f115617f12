import type { ReactNode } from "react";
import type { HistoryState } from "../../document/index.ts";
import { CommandButton, EmptyState, RowList, useEditor, useSignal } from "../../ui/index.ts";
import "./history.css";

export default function HistoryPanel(): ReactNode {
  const editor = useEditor();
  useSignal(editor.statusChanged);
  const { document, title, revisionOnDisk, key } = editor.tab;
  const { states, position } = document.history;
  // Selecting changes nothing that is saved, so several states may match the file. The first is the edit.
  const saved = states.findIndex(({ revision }) => revision === revisionOnDisk);
  const row = (index: number): ReactNode => {
    const { label, revision } = states[index] as HistoryState;
    return (
      <>
        <span className="history-number">{index}</span>
        <span
          className="history-label ellipsis"
          data-undone={index > position || undefined}
          data-selects={revision === states[index - 1]?.revision || undefined}
        >
          {label ?? `Open ${title}`}
        </span>
        {index === saved && <span className="history-saved">saved</span>}
      </>
    );
  };
  return (
    <>
      <div className="panel-toolbar">
        <CommandButton command="edit.undo" icon="undo" />
        <CommandButton command="edit.redo" icon="redo" />
        <span className="history-summary ellipsis">{`${title} · step ${position} of ${states.length - 1}`}</span>
      </div>
      {states.length > 1 ? (
        <RowList
          key={key}
          label="Steps"
          count={states.length}
          current={position}
          onChoose={(step) => void editor.invoke("history.jump", { step })}
        >
          {row}
        </RowList>
      ) : (
        <EmptyState icon="history" title="No steps yet">
          Each edit of this scene is listed here. Click one to go back or forward to it.
        </EmptyState>
      )}
    </>
  );
}
