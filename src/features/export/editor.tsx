import type { ReactNode } from "react";
import { type Editor, whileEditing } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { Button, LevelIcon, showModal } from "../../ui/index.ts";
import { type ExportReport, exportCommands, exportReports } from "./commands.ts";
import "./export.css";

function Losses({ warnings, close }: { readonly warnings: readonly string[]; close(): void }): ReactNode {
  return (
    <>
      <div className="modal-body">
        <p>This was not carried as it is. The Console keeps the list.</p>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard */}
        <ul className="export-losses markable" aria-label="Not carried" tabIndex={0}>
          {warnings.map((warning) => (
            <li key={warning}>
              <LevelIcon level="warning" />
              <span>{warning}</span>
            </li>
          ))}
        </ul>
      </div>
      <div className="modal-buttons">
        <Button label="Close" tone="primary" data-first-focus onClick={() => close()} />
      </div>
    </>
  );
}

function showLosses(editor: Editor, { path, warnings }: ExportReport): void {
  if (warnings.length === 0) return;
  void showModal(editor, {
    title: `Exported ${path}`,
    lightDismiss: true,
    content: (close) => <Losses warnings={[...new Set(warnings)]} close={close} />,
  });
}

export const exportEditor = definePlugin({
  id: "export/editor",
  requires: [exportCommands.id],
  activate: (context) =>
    whileEditing(context, (editor) =>
      editor.service(exportReports).subscribe((report) => showLosses(editor, report)),
    ),
});
