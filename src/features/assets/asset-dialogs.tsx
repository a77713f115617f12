import { type ReactNode, useEffect, useState } from "react";
import type { Fields, ValuesOf } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { fileNameOf, readImportSettings } from "../../project/index.ts";
import { Button, Icon, PropertyGrid, showModal, useCell, useEditor } from "../../ui/index.ts";
import { type AssetUser, importSettingsOf } from "../asset-files/commands.ts";

const MOST_NODES = 50;

interface Place {
  readonly path: string;
  readonly node?: string;
}

function UserList({
  users,
  go,
}: {
  readonly users: readonly AssetUser[];
  go(place?: Place): void;
}): ReactNode {
  return (
    <>
      <div className="modal-body">
        <div className="pick-list asset-users">
          {users.length === 0 && <p className="empty-state">No scene, resource or model refers to it.</p>}
          {users.flatMap(({ path, nodes }) => [
            <button key={path} type="button" onClick={() => go({ path })}>
              <Icon name={nodes.length > 0 ? "scene" : "file"} />
              <span className="ellipsis">{path}</span>
            </button>,
            ...nodes.slice(0, MOST_NODES).map(({ id, name }) => (
              <button
                key={`${path} ${id}`}
                type="button"
                className="asset-user-node"
                onClick={() => go({ path, node: id })}
              >
                <span className="ellipsis">{name}</span>
              </button>
            )),
            nodes.length > MOST_NODES && (
              <p
                key={`${path} more`}
                className="asset-user-node"
              >{`and ${nodes.length - MOST_NODES} more`}</p>
            ),
          ])}
        </div>
      </div>
      <div className="modal-buttons">
        <Button label="Close" data-first-focus onClick={() => go()} />
      </div>
    </>
  );
}

export async function showUsers(editor: Editor, path: string): Promise<void> {
  const users = (await editor.run("asset.users", { path })) as AssetUser[];
  const place = await showModal<Place>(editor, {
    title: `References to ${fileNameOf(path)}`,
    content: (close) => <UserList users={users} go={close} />,
  });
  if (!place) return;
  const untitled = editor.tabs.all.value.find((tab) => tab.path === undefined && tab.title === place.path);
  if (untitled) editor.tabs.active.set(untitled);
  if (!untitled || place.node) await editor.invoke("place.reveal", untitled ? { node: place.node } : place);
}

function ImportSettings({
  path,
  fields,
  close,
}: {
  readonly path: string;
  readonly fields: Fields;
  close(): void;
}): ReactNode {
  const editor = useEditor();
  const listing = useCell(editor.project.listing);
  const [values, setValues] = useState<ValuesOf<Fields>>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new listing may mean a new sidecar
  useEffect(
    () => void readImportSettings(editor.project.files, path, fields).then(setValues),
    [editor, path, fields, listing],
  );
  const change = (next: ValuesOf<Fields>): void => {
    const changed = Object.entries(next).filter(([name, value]) => value !== values?.[name]);
    setValues(next);
    void editor.invoke("asset.setImport", { path, values: Object.fromEntries(changed) });
  };
  return (
    <>
      <div className="modal-body import-settings">
        {values && <PropertyGrid fields={fields} value={values} onChange={change} />}
        <p className="settings-note">
          Each change is saved beside the file at once, and holds wherever it is used.
        </p>
      </div>
      <div className="modal-buttons">
        <Button label="Close" data-first-focus onClick={close} />
      </div>
    </>
  );
}

export async function showImportSettings(editor: Editor, path: string): Promise<void> {
  const fields = importSettingsOf(editor.registry, path);
  await showModal(editor, {
    title: `Import Settings of ${fileNameOf(path)}`,
    content: (close) => <ImportSettings path={path} fields={fields} close={() => close()} />,
  });
}
