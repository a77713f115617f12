import { createContext, Fragment, memo, type ReactNode, useCallback, useContext, useState } from "react";
import { describeValue, type FieldPlace, type FieldView, isComposite, jsonEqual } from "../document/index.ts";
import { Button } from "./button.tsx";
import { type FieldEditor, type FieldWriter, fieldEditors } from "./field-editors.ts";
import { Caret, Icon } from "./icon.tsx";
import { EntryKey, type EntryProps, ItemMenu, RemoveEntry, useRowKeys } from "./property-entries.tsx";
import { Notice, RowBoundary } from "./property-parts.tsx";
import { useContributions } from "./subscriptions.ts";

/** Gives a writer for a field of the present targets. It should be the same function from render to render. */
export type PinField = (place: FieldPlace) => FieldWriter;

/** A long list shows this many items at first, and as many more at each request. */
const PAGE = 50;

const Siblings = createContext<readonly FieldView[]>([]);

/** For a field editor whose rows depend on a field beside its own. */
export function useSiblingField(name: string): FieldView | undefined {
  return useContext(Siblings).find(({ path }) => path.at(-1) === name);
}

function useFieldEditor({ spec }: FieldView): FieldEditor | undefined {
  const ofKind = useContributions(fieldEditors).filter(({ kind }) => kind === spec.kind);
  return ofKind.find(({ name }) => name === spec.editor) ?? ofKind.find(({ name }) => name === undefined);
}

/** Steady while the row is for the same field, so that an axis whose number is the same does not render. */
function usePin(pin: PinField, { path, label, travels }: FieldPlace): () => FieldWriter {
  const pathText = JSON.stringify(path);
  return useCallback(
    () => pin({ path: JSON.parse(pathText) as string[], label, travels }),
    [pin, pathText, label, travels],
  );
}

function Lock({ field, children }: { readonly field: FieldView; readonly children: ReactNode }): ReactNode {
  return field.readOnly ? (
    <fieldset className="field-lock" disabled>
      {children}
    </fieldset>
  ) : (
    children
  );
}

interface RowProps {
  readonly field: FieldView;
  readonly pin: PinField;
  /** Set for an item of a list or an entry of a map that can be changed. */
  readonly entry?: EntryProps | undefined;
}

interface LabelProps extends Omit<RowProps, "pin"> {
  /** Undefined for a row with nothing to unfold. */
  readonly open: boolean | undefined;
  toggle(): void;
}

/** The characters that fit the usual column of labels. */
const SHORT_LABEL = 12;

function RowLabel({ field, entry, open, toggle }: LabelProps): ReactNode {
  const { label, title, spec, readOnly, travels } = field;
  const notes = [spec.tooltip, readOnly && "Read-only", !travels && "Applies only to the node chosen last"];
  const tip = { "data-tip": label, "data-tip-note": notes.filter(Boolean).join(". ") || undefined };
  const fold = { "aria-label": `${label} details`, "aria-expanded": open, onClick: toggle };
  const caret = <Caret towards={open ? "down" : "right"} />;
  if (entry?.holder.spec.kind === "map") {
    return (
      <div className="field-label field-key">
        {open !== undefined && (
          <button type="button" className="field-fold" {...fold}>
            {caret}
          </button>
        )}
        <EntryKey {...entry} />
      </div>
    );
  }
  if (open === undefined)
    return (
      <span className="field-label ellipsis" data-long={title.length > SHORT_LABEL || undefined} {...tip}>
        {title}
      </span>
    );
  return (
    <button type="button" className="field-label field-fold" {...tip} {...fold}>
      {caret}
      <span className="ellipsis">{title}</span>
    </button>
  );
}

const FieldRow = memo(function FieldLine({ field, pin, entry }: RowProps): ReactNode {
  const { spec, label, value } = field;
  const { Body, Details, member, fillsRow } = useFieldEditor(field) ?? {};
  const edited = field.nested.find(({ path }) => path.at(-1) === member) ?? field;
  const nested = field.nested.filter((part) => part !== edited);
  const problem = field.problem ?? edited.problem;
  const [open, setOpen] = useState(Details === undefined && member === undefined);
  const toggle = (): void => setOpen(!open);
  const hasRows = nested.length > 0 && !Details;
  const parts = hasRows ? { open, toggle } : undefined;
  const props = {
    spec: edited.spec,
    label,
    value: edited.value,
    mixed: edited.mixed,
    pin: usePin(pin, edited),
    parts,
  };
  const folds = Details !== undefined || (hasRows && isComposite(spec));
  const control = Body ? <Body {...props} /> : describeValue(value);
  if (fillsRow)
    return (
      <RowBoundary name={label} inputs={[Body, value]}>
        {control}
      </RowBoundary>
    );
  return (
    <>
      <div className="field-row">
        <RowLabel field={field} entry={entry} open={folds ? open : undefined} toggle={toggle} />
        <div className="field-control">
          <RowBoundary name={label} inputs={[Body, value]}>
            {Details ? (
              <button
                type="button"
                className="field-picture"
                aria-label={`Edit ${label}`}
                aria-expanded={open}
                onClick={toggle}
              >
                {control}
              </button>
            ) : (
              <Lock field={field}>{control}</Lock>
            )}
          </RowBoundary>
        </div>
        {spec.readOnly && <Icon name="lock" size={12} />}
        {entry && (entry.holder.spec.kind === "list" ? <ItemMenu {...entry} /> : <RemoveEntry {...entry} />)}
      </div>
      {problem && <Notice>{`${problem}. The default stands in until you set it.`}</Notice>}
      {Details && open && (
        <RowBoundary name={label} inputs={[Details, value]}>
          <Lock field={field}>
            <Details {...props} />
          </Lock>
        </RowBoundary>
      )}
      {hasRows && open && (
        <fieldset
          className={folds ? "field-parts" : "nested-fields"}
          data-kind={spec.kind}
          aria-label={`${label} fields`}
        >
          {spec.of ? (
            <Entries holder={field} pin={pin} pinHolder={props.pin} />
          ) : (
            <PropertyRows fields={nested} pin={pin} />
          )}
        </fieldset>
      )}
    </>
  );
}, jsonEqual);

function Entries({
  holder,
  pin,
  pinHolder,
}: Omit<EntryProps, "entry"> & { readonly pin: PinField }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const left = holder.nested.length - shown;
  const rowKeys = useRowKeys(holder.nested.map(({ title }) => title));
  return (
    <>
      {holder.nested.slice(0, shown).map((entry) => (
        <FieldRow
          key={rowKeys.get(entry.title)}
          field={entry}
          pin={pin}
          entry={holder.readOnly ? undefined : { entry, holder, pinHolder }}
        />
      ))}
      {left > 0 && <Button label={`Show More (${left} left)`} onClick={() => setShown(shown + PAGE)} />}
    </>
  );
}

function Category({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(true);
  return (
    <>
      <button
        type="button"
        className="field-fold field-category"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Caret towards={open ? "down" : "right"} />
        {title}
      </button>
      {open && children}
    </>
  );
}

interface PropertyRowsProps {
  readonly fields: readonly FieldView[];
  readonly pin: PinField;
  /** Gives what marks a field's row. It comes just before the row, and takes no room. */
  mark?(field: FieldView): ReactNode;
  /** Gives any rows that follow a field's. */
  after?(field: FieldView): ReactNode;
}

/** The rows of some fields: first those with no category, then each category under its heading. */
export function PropertyRows({ fields, pin, mark, after }: PropertyRowsProps): ReactNode {
  const rowsOf = (category: string | undefined): ReactNode =>
    fields
      .filter(({ spec }) => spec.category === category)
      .map((field) => (
        <Fragment key={field.path.at(-1)}>
          {mark?.(field)}
          <FieldRow field={field} pin={pin} />
          {after?.(field)}
        </Fragment>
      ));
  return (
    <Siblings value={fields}>
      {rowsOf(undefined)}
      {[...new Set(fields.flatMap(({ spec }) => spec.category ?? []))].map((title) => (
        <Category key={title} title={title}>
          {rowsOf(title)}
        </Category>
      ))}
    </Siblings>
  );
}
