import { memo, type ReactNode, useCallback } from "react";
import { describeValue, jsonEqual, Transform } from "../../document/index.ts";
import { defineService } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import { Button, Caret, fieldEditors, Icon, useCell, useContributions, useEditor } from "../../ui/index.ts";
import { pinField } from "./field-targets.ts";
import type { FieldView, SectionView } from "./inspection.ts";

/** By title, so that a section stays folded from one node to the next. */
const foldedSections = defineService(() => new Cell<readonly string[]>([]));

interface FoldingSectionProps {
  readonly title: string;
  readonly icon: string;
  readonly tint: string | undefined;
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

export function FoldingSection({ title, icon, tint, action, children }: FoldingSectionProps): ReactNode {
  const cell = useEditor().service(foldedSections);
  const folded = useCell(cell);
  const open = !folded.includes(title);
  const toggle = (): void => cell.set(open ? [...folded, title] : folded.filter((other) => other !== title));
  return (
    <section aria-label={title}>
      <div className="section-header">
        <button type="button" className="section-title" aria-expanded={open} onClick={toggle}>
          <Caret towards={open ? "down" : "right"} />
          <Icon name={icon} tint={tint} />
          <span className="ellipsis">{title}</span>
        </button>
        {action}
      </div>
      {open && <div className="section-body">{children}</div>}
    </section>
  );
}

export function Notice({ children }: { readonly children: string }): ReactNode {
  return (
    <p className="inspector-notice markable">
      <Icon name="warning" size={14} />
      {children}
    </p>
  );
}

const FieldRow = memo(function FieldLine({ field }: { readonly field: FieldView }): ReactNode {
  const editor = useEditor();
  const { address, spec, label, value, mixed, problem, nested } = field;
  const Body = useContributions(fieldEditors).find(({ kind }) => kind === spec.kind)?.Body;
  const { component, name, resourceField } = address;
  // Steady, so that an axis whose number is the same does not render.
  const pin = useCallback(
    () => pinField(editor.tab, { component, name, resourceField }, spec, label),
    [editor, component, name, resourceField, spec, label],
  );
  return (
    <>
      <div className="field-row">
        <span className="field-label ellipsis" data-tip={label} data-tip-note={spec.tooltip}>
          {label}
        </span>
        <div className="field-control">
          {Body ? (
            <Body spec={spec} label={label} value={value} mixed={mixed} pin={pin} />
          ) : (
            describeValue(value)
          )}
        </div>
      </div>
      {problem && <Notice>{`${problem}. The default stands in until you set it.`}</Notice>}
      {nested.length > 0 && (
        <fieldset className="nested-fields" aria-label={`${label} fields`}>
          {nested.map((inner) => (
            <FieldRow key={inner.address.resourceField} field={inner} />
          ))}
        </fieldset>
      )}
    </>
  );
}, jsonEqual);

export const ComponentSection = memo(function ComponentSection({
  section,
}: {
  readonly section: SectionView;
}): ReactNode {
  const editor = useEditor();
  const { component, schema, fields, unknown } = section;
  const title = schema?.title ?? component ?? Transform.title;
  const remove = (): void => void editor.invoke("node.set", { path: `components.${component}`, value: null });
  // A path can't name a component that has a dot in its name.
  const removable = component !== undefined && !component.includes(".");
  return (
    <FoldingSection
      title={title}
      icon={schema?.icon ?? "component"}
      tint={schema?.tint}
      action={removable && <Button icon="trash" tone="quiet" title={`Remove ${title}`} onClick={remove} />}
    >
      {fields.map((field) => (
        <FieldRow key={field.address.name} field={field} />
      ))}
      {unknown && (
        <>
          <p className="inspector-caption">
            {schema
              ? "Unknown fields, kept as they are:"
              : "No plugin declares this component. Its data is kept as it is:"}
          </p>
          <pre className="kept-data markable">{JSON.stringify(unknown, undefined, 2)}</pre>
        </>
      )}
      {fields.length === 0 && !unknown && <p className="inspector-caption">It has no fields.</p>}
    </FoldingSection>
  );
}, jsonEqual);
