import { type KeyboardEvent, type ReactNode, useState } from "react";
import { own, titleCase } from "../../document/index.ts";
import {
  type Actions,
  actionsOf,
  DEFAULT_ACTIONS,
  MOUSE_CONTROLS,
  PAD_AXES,
  PAD_BUTTONS,
} from "../../simulation/index.ts";
import { Button, DraftInput, Dropdown, MenuDivider, MenuOption, useEditor } from "../../ui/index.ts";

const OTHER_CONTROLS = [MOUSE_CONTROLS, PAD_BUTTONS, PAD_AXES.flat()];

function labelOf(control: string): string {
  return titleCase(control.replace(/^(Key|Digit)(?=.$)/, ""));
}

interface ActionProps {
  readonly name: string;
  readonly controls: readonly string[];
  readonly isChanged: boolean;
  /** Undefined removes the project's own entry. */
  change(controls: readonly string[] | undefined): void;
}

function ActionRow({ name, controls, isChanged, change }: ActionProps): ReactNode {
  const [isListening, setListening] = useState(false);
  const add = (control: string): void => change([...new Set([...controls, control])]);
  const takeKey = (event: KeyboardEvent): void => {
    if (!isListening) return;
    event.preventDefault();
    event.stopPropagation();
    setListening(false);
    if (event.code !== "Escape") add(event.code);
  };
  const others = (): ReactNode =>
    OTHER_CONTROLS.map((group, index) => [
      index > 0 && <MenuDivider key={group[0]} />,
      ...group.map((control) => (
        <MenuOption key={`add ${control}`} label={labelOf(control)} onSelect={() => add(control)} />
      )),
    ]);
  const isBuiltIn = own(DEFAULT_ACTIONS, name) !== undefined;
  return (
    <li aria-label={name}>
      <span className="ellipsis">{name}</span>
      <div>
        {controls.map((control) => (
          <Button
            key={control}
            label={labelOf(control)}
            title="Click to remove"
            onClick={() => change(controls.filter((other) => other !== control))}
          />
        ))}
        <Button
          icon={isListening ? undefined : "plus"}
          label={isListening ? "Press a key…" : undefined}
          title={`Add a key to ${name}`}
          tone="quiet"
          onClick={({ currentTarget }) => {
            currentTarget.focus();
            setListening(true);
          }}
          onKeyDown={takeKey}
          onBlur={() => setListening(false)}
        />
        <Dropdown
          icon="game"
          tone="quiet"
          title={`Add a mouse or gamepad control to ${name}`}
          options={others}
        />
      </div>
      {isChanged && (
        <Button
          icon={isBuiltIn ? "undo" : "trash"}
          tone="quiet"
          title={`${isBuiltIn ? "Reset" : "Remove"} ${name}`}
          onClick={() => change(undefined)}
        />
      )}
    </li>
  );
}

export function InputActions({ change }: { change(input: Actions): void }): ReactNode {
  const { manifest } = useEditor().project;
  const actions = actionsOf(manifest);
  const set = (name: string, controls: readonly string[] | undefined): void =>
    change(
      controls
        ? { ...manifest.input, [name]: controls }
        : Object.fromEntries(Object.entries(manifest.input).filter(([other]) => other !== name)),
    );
  const add = (text: string): void => {
    if (text.trim() !== "" && !own(actions, text.trim())) set(text.trim(), []);
  };
  return (
    <div className="settings-actions">
      <ul aria-label="Input actions">
        {Object.entries(actions).map(([name, controls]) => (
          <ActionRow
            key={name}
            name={name}
            controls={controls}
            isChanged={own(manifest.input, name) !== undefined}
            change={(next) => set(name, next)}
          />
        ))}
      </ul>
      <DraftInput
        className="text-field"
        aria-label="New action"
        placeholder="Name a new action, and press Enter"
        shown=""
        pin={() => add}
      />
    </div>
  );
}
