import { memo, type ReactNode, useCallback } from "react";
import { type FieldPlace, jsonEqual, type Schema, Transform } from "../../document/index.ts";
import {
  Button,
  Dropdown,
  Icon,
  inspectorMarks,
  inspectorRows,
  MenuDivider,
  MenuOption,
  Notice,
  PropertyRows,
  useContributions,
  useDerived,
  useEditor,
} from "../../ui/index.ts";
import { whyNotAdd } from "../components/commands.ts";
import { CustomHeaders, CustomRow } from "./custom-parts.tsx";
import { pinField } from "./field-targets.ts";
import { FoldingSection } from "./folding-section.tsx";
import type { PartialView, SectionView } from "./inspection.ts";

const NO_PLUGIN = "No plugin declares this component";

function Marks(place: {
  readonly component: string | undefined;
  readonly field?: string | undefined;
}): ReactNode {
  return useContributions(inspectorMarks).map(({ id, Body }) => <Body key={id} {...place} />);
}

function SectionActions({ component, schema }: Pick<SectionView, "component" | "schema">): ReactNode {
  const editor = useEditor();
  const type = component ?? Transform.name;
  const title = schema?.title ?? type;
  const invoke = (action: string) => (): void => void editor.invoke(`component.${action}`, { type });
  const options = (): ReactNode => (
    <>
      <MenuOption label="Copy" icon="copy" onSelect={invoke("copy")} />
      <MenuOption label="Paste" icon="paste" onSelect={invoke("paste")} />
      <MenuDivider />
      <MenuOption
        label="Reset"
        icon="undo"
        disabled={schema ? undefined : NO_PLUGIN}
        onSelect={invoke("reset")}
      />
      {component !== undefined && <MenuOption label="Remove" icon="trash" onSelect={invoke("remove")} />}
    </>
  );
  return (
    <>
      <Marks component={component} />
      {component !== undefined && (
        <>
          <CustomHeaders component={component} />
          <Button icon="trash" tone="quiet" title={`Remove ${title}`} onClick={invoke("remove")} />
        </>
      )}
      <Dropdown icon="more" tone="quiet" title={`${title} menu`} options={options} />
    </>
  );
}

/** Duplicating a node or editing a file can still make a second one. */
function SingletonNotice({ schema }: { readonly schema: Schema }): ReactNode {
  const editor = useEditor();
  const count = useDerived(
    [editor.sceneChanged, editor.selectionChanged],
    () => editor.tab.scene.withComponent(schema.name).size,
  );
  return (
    count > 1 && <Notice>{`A scene should have one ${schema.title}, and this one has ${count}.`}</Notice>
  );
}

export const ComponentSection = memo(function ComponentSection({
  section,
}: {
  readonly section: SectionView;
}): ReactNode {
  const editor = useEditor();
  const { component, schema, fields, unknown } = section;
  const pin = useCallback((place: FieldPlace) => pinField(editor.tab, component, place), [editor, component]);
  const rows = useContributions(inspectorRows).filter((row) => row.component === component);
  const rowsAfter = (name: string | undefined): ReactNode =>
    rows
      .filter(({ after }) => schema?.fieldNames.find((other) => other === after) === name)
      .map((row) => <CustomRow key={row.id} row={row} />);
  return (
    <FoldingSection
      title={schema?.title ?? component ?? Transform.title}
      icon={schema ? (schema.icon ?? "component") : "warning"}
      tint={schema ? schema.tint : "amber"}
      action={<SectionActions component={component} schema={schema} />}
    >
      {schema?.singleton && <SingletonNotice schema={schema} />}
      <PropertyRows
        fields={fields}
        pin={pin}
        mark={({ path }) => <Marks component={component} field={path[0]} />}
        after={({ path }) => rowsAfter(path[0])}
      />
      {rowsAfter(undefined)}
      {unknown && (
        <>
          <p className="inspector-caption">
            {schema ? "Unknown fields, kept as they are:" : `${NO_PLUGIN}. Its data is kept as it is:`}
          </p>
          <pre className="kept-data markable">{JSON.stringify(unknown, undefined, 2)}</pre>
        </>
      )}
      {fields.length + rows.length === 0 && !unknown && (
        <p className="inspector-caption">It has no fields.</p>
      )}
    </FoldingSection>
  );
}, jsonEqual);

/** A component that only some of the selection has shows no fields, but can be given to the rest or taken away. */
export function PartialSection({
  component: type,
  schema,
  count,
  total,
}: PartialView & { readonly total: number }): ReactNode {
  const editor = useEditor();
  const title = schema?.title ?? type;
  const refusal = schema ? whyNotAdd(editor.tab.scene, editor.tab.selection.nodes, schema) : NO_PLUGIN;
  return (
    <div className="section-header">
      <span className="section-title">
        <Icon name={schema?.icon ?? "component"} tint={schema?.tint} />
        <span className="ellipsis">{title}</span>
      </span>
      <span className="section-note">{`on ${count} of ${total}`}</span>
      <Button
        icon="trash"
        tone="quiet"
        title={`Remove ${title}`}
        onClick={() => void editor.invoke("component.remove", { type })}
      />
      <Button
        icon="plus"
        tone="quiet"
        title={`Add ${title} to all`}
        aria-disabled={refusal !== undefined || undefined}
        data-tip-note={refusal}
        onClick={() => refusal === undefined && void editor.invoke("component.add", { type })}
      />
    </div>
  );
}
