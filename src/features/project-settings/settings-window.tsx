import type { ReactNode } from "react";
import { hasSuffix, MANIFEST_FILE, SCENE_SUFFIX } from "../../project/index.ts";
import {
  Button,
  Caret,
  DraftInput,
  Dropdown,
  Icon,
  MenuOption,
  useCell,
  useEditor,
  useSignal,
} from "../../ui/index.ts";
import { InputActions } from "./input-actions.tsx";

interface SceneListProps {
  readonly listed: readonly string[];
  readonly all: readonly string[];
  change(scenes: readonly string[]): void;
}

function SceneList({ listed, all, change }: SceneListProps): ReactNode {
  const unlisted = all.filter((path) => !listed.includes(path));
  const move = (from: number, to: number): void =>
    change(listed.toSpliced(from, 1).toSpliced(to, 0, listed[from] ?? ""));
  const options = (): ReactNode =>
    unlisted.map((path) => (
      <MenuOption key={path} label={path} icon="scene" onSelect={() => change([...listed, path])} />
    ));
  return (
    <div className="settings-scenes">
      <ol aria-label="Scenes">
        {listed.map((path, index) => (
          <li key={path}>
            <Icon
              name={all.includes(path) ? "scene" : "warning"}
              tint={all.includes(path) ? undefined : "amber"}
            />
            <span className="ellipsis">{all.includes(path) ? path : `${path} (missing)`}</span>
            <Button
              icon="up"
              tone="quiet"
              title="Move up"
              disabled={index === 0}
              data-tip-note={index === 0 ? "It is the first" : undefined}
              onClick={() => move(index, index - 1)}
            />
            <Button
              icon="down"
              tone="quiet"
              title="Move down"
              disabled={index === listed.length - 1}
              data-tip-note={index === listed.length - 1 ? "It is the last" : undefined}
              onClick={() => move(index, index + 1)}
            />
            <Button
              icon="close"
              tone="quiet"
              title="Remove from the list"
              onClick={() => change(listed.toSpliced(index, 1))}
            />
          </li>
        ))}
        {listed.length === 0 && <li className="settings-note">List the game's levels here, in order.</li>}
      </ol>
      <Dropdown
        icon="plus"
        label="Add Scene"
        disabled={unlisted.length === 0}
        title={unlisted.length === 0 ? "Every scene of the project is listed" : undefined}
        options={options}
      />
    </div>
  );
}

export function SettingsWindow(): ReactNode {
  const editor = useEditor();
  const { project } = editor;
  useSignal(project.manifestChanged);
  const all = [...useCell(project.listing).keys()].filter((path) => hasSuffix(path, SCENE_SUFFIX));
  const { name, entry, scenes } = project.manifest;
  const set = (values: object): void => void editor.invoke("project.set", values);
  const entryOptions = (): ReactNode =>
    all.map((path) => (
      <MenuOption key={path} label={path} checked={path === entry} onSelect={() => set({ entry: path })} />
    ));
  return (
    <div className="settings-form">
      <span>Name</span>
      <DraftInput
        className="text-field"
        aria-label="Name"
        shown={name}
        pin={() => (text) => set({ name: text })}
      />
      <span>Entry scene</span>
      <Dropdown
        aria-label="Entry scene"
        label={entry ?? "None"}
        disabled={all.length === 0}
        data-tip={all.length === 0 ? "The project has no scene yet" : undefined}
        options={entryOptions}
      >
        <Caret />
      </Dropdown>
      <span>Scenes</span>
      <SceneList listed={[...new Set(scenes)]} all={all} change={(changed) => set({ scenes: changed })} />
      <span>Input</span>
      <InputActions change={(input) => set({ input })} />
      <p className="settings-note">{`Each change is written to ${MANIFEST_FILE} at once.`}</p>
    </div>
  );
}
