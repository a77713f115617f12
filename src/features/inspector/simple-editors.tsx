import { type ReactNode, useLayoutEffect, useRef } from "react";
import { titleCase } from "../../document/index.ts";
import {
  Caret,
  DraftInput,
  Dropdown,
  type FieldEditorProps,
  icons,
  MenuOption,
  useEditor,
} from "../../ui/index.ts";

interface CheckboxProps {
  readonly label: string;
  readonly checked: boolean;
  readonly mixed: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, checked, mixed, onChange }: CheckboxProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.indeterminate = mixed;
  }, [mixed]);
  return (
    <input
      ref={input}
      type="checkbox"
      className="checkbox"
      aria-label={label}
      checked={checked && !mixed}
      onChange={(event) => onChange(event.target.checked)}
    />
  );
}

export function BooleanEditor({ label, value, mixed: [mixed = false], pin }: FieldEditorProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input
    <label className="check-label">
      <Checkbox
        label={label}
        checked={value === true}
        mixed={mixed}
        onChange={(checked) => pin().set(() => checked)}
      />
      {mixed ? "Mixed" : value ? "On" : "Off"}
    </label>
  );
}

export function StringEditor({ label, value, mixed: [mixed], pin }: FieldEditorProps): ReactNode {
  const pinText = (): ((text: string) => void) => {
    const writer = pin();
    return (text) => writer.set(() => text);
  };
  return (
    <DraftInput
      aria-label={label}
      placeholder={mixed ? "Mixed" : undefined}
      shown={mixed ? "" : (value as string)}
      pin={pinText}
    />
  );
}

export function EnumEditor({ spec, label, value, mixed: [mixed], pin }: FieldEditorProps): ReactNode {
  const { registry } = useEditor();
  const iconOf = (option: string): string | undefined => registry.find(icons, option)?.name;
  const options = (): ReactNode =>
    spec.values?.map((option) => (
      <MenuOption
        key={option}
        label={titleCase(option)}
        icon={iconOf(option)}
        checked={!mixed && option === value}
        onSelect={() => pin().set(() => option)}
      />
    ));
  return (
    <Dropdown
      className="select"
      aria-label={label}
      icon={mixed ? undefined : iconOf(value as string)}
      label={mixed ? "Mixed" : titleCase(value as string)}
      options={options}
    >
      <Caret />
    </Dropdown>
  );
}

/** Each flag is a leaf of its own: turning one on leaves every target's other flags as they were. */
export function FlagsEditor({
  spec: { values = [] },
  label,
  value,
  mixed,
  pin,
}: FieldEditorProps): ReactNode {
  const turn = (flag: string, on: boolean): void =>
    pin().set((before) =>
      values.filter((name) => (name === flag ? on : (before as readonly string[]).includes(name))),
    );
  return (
    <div className="flag-boxes">
      {values.map((flag, index) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input
        <label key={flag} className="check-label">
          <Checkbox
            label={`${label} ${titleCase(flag)}`}
            checked={(value as readonly string[]).includes(flag)}
            mixed={mixed[index] === true}
            onChange={(on) => turn(flag, on)}
          />
          <span className="ellipsis">{titleCase(flag)}</span>
        </label>
      ))}
    </div>
  );
}
