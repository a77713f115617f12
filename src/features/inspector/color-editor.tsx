import { type ReactNode, useEffect, useRef } from "react";
import { UserError } from "../../plugin/index.ts";
import { DraftInput, type FieldEditorProps, type LiveEdit } from "../../ui/index.ts";

/** "#rrggbb", from three or six hex digits with or without the "#". */
function parseColor(text: string): string {
  const digits = /^#?([0-9a-f]{3}|[0-9a-f]{6})$/i.exec(text.trim())?.[1]?.toLowerCase();
  if (!digits) throw new UserError("A color is three or six hex digits, such as #CC4D33.");
  return `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
}

/** The browser's own picker. It reports each colour on the way as "input", and the last as "change". */
function Swatch({ label, value, mixed: [mixed], pin }: FieldEditorProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const edit = useRef<LiveEdit>(undefined);
  const show = (color: string): void => {
    if (!edit.current?.isOpen) edit.current = pin().begin();
    edit.current.update(() => color);
  };
  // React's onChange is the "input" event, so the real one has to be asked for.
  useEffect(() => {
    const element = input.current;
    const finish = (): void => edit.current?.commit();
    element?.addEventListener("change", finish);
    return () => {
      element?.removeEventListener("change", finish);
      finish();
    };
  }, []);
  return (
    <span
      className="swatch"
      data-mixed={mixed || undefined}
      style={mixed ? undefined : { background: value as string }}
    >
      <input
        ref={input}
        type="color"
        aria-label={`Pick ${label}`}
        data-tip="Pick a color"
        value={parseColor(value as string)}
        onChange={(event) => show(event.target.value)}
        onBlur={() => edit.current?.commit()}
      />
    </span>
  );
}

export function ColorEditor(props: FieldEditorProps): ReactNode {
  const {
    label,
    value,
    mixed: [mixed],
    pin,
  } = props;
  const pinText = (): ((text: string) => void) => {
    const writer = pin();
    return (text) => writer.set(() => parseColor(text));
  };
  return (
    <div className="color-box">
      <Swatch {...props} />
      <DraftInput
        className="number-input"
        aria-label={label}
        placeholder={mixed ? "Mixed" : undefined}
        shown={mixed ? "" : (value as string).toUpperCase()}
        pin={pinText}
      />
    </div>
  );
}
