import type { ReactNode } from "react";
import { resourceTypes } from "../../document/index.ts";
import {
  Button,
  Icon,
  Notice,
  type ToolWindowProps,
  useCell,
  useContributions,
  useEditor,
  useSignal,
} from "../../ui/index.ts";
import { RecordFields } from "../inspector/editor.tsx";
import "./asset-editor.css";
import { type AssetSession, MAIN_RECORD } from "./asset-session.ts";

/** Undo, Redo and Save, and a warning when the file has changed under unsaved edits. */
export function AssetToolbar({ session, children }: AssetFormProps): ReactNode {
  const { project, log, keymap } = useEditor();
  const { history } = session.document;
  useSignal(history.changed, project.listing);
  const dirty = useCell(session.dirty);
  const save = (): void => {
    project.work
      .run(`Saving ${session.path}`, () => session.save())
      .catch((error: unknown) => log.failure(error));
  };
  const step = (name: "undo" | "redo", title: string, label: string | undefined): ReactNode => (
    <Button
      icon={name}
      title={title}
      aria-disabled={label === undefined || undefined}
      data-tip-note={label ?? `Nothing to ${name}`}
      data-tip-keys={keymap.chordFor(`tool.${name}`)}
      onClick={() => session[name]()}
    />
  );
  return (
    <>
      <div className="panel-toolbar asset-toolbar">
        <span className="ellipsis" data-tip={session.path}>
          <bdi dir="ltr">{session.path}</bdi>
        </span>
        {children}
        {step("undo", "Undo", history.undoLabel)}
        {step("redo", "Redo", history.redoLabel)}
        <Button
          icon="save"
          label="Save"
          title="Save this file"
          tone={dirty ? "primary" : undefined}
          data-tip-keys={keymap.chordFor("tool.save")}
          onClick={save}
        />
      </div>
      {useCell(session.stale) && (
        <div className="asset-stale" role="alert">
          <Icon name="warning" tint="amber" />
          <span>This file has changed on disk, and has unsaved changes here.</span>
          <Button label="Take the Disk's Version" onClick={() => session.follow(true)} />
        </div>
      )}
    </>
  );
}

interface AssetFormProps extends ToolWindowProps<AssetSession> {
  /** Shown below the fields of a form, or among the buttons of a toolbar. */
  readonly children?: ReactNode;
}

/** The toolbar, and a row for each of the asset's fields. */
export function AssetForm({ session, children }: AssetFormProps): ReactNode {
  useContributions(resourceTypes);
  useSignal(session.document.changed);
  const { fields, document, main } = session;
  return (
    <>
      <AssetToolbar session={session} />
      <div className="asset-form">
        {fields ? (
          <RecordFields document={document} id={MAIN_RECORD} fields={fields} />
        ) : (
          <Notice>{`No plugin declares the type "${main.type}". Its values are kept.`}</Notice>
        )}
        {children}
      </div>
    </>
  );
}
