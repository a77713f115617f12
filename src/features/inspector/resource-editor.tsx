import type { ReactNode } from "react";
import {
  isAssetReference,
  isInlineReference,
  type Json,
  type ResourceRecord,
  readValues,
  resourceTable,
  resourceTypes,
  titleCase,
} from "../../document/index.ts";
import {
  Button,
  Caret,
  Dropdown,
  type FieldEditorProps,
  MenuDivider,
  MenuOption,
  Segmented,
  useDerived,
  useEditor,
} from "../../ui/index.ts";
import { addResource } from "../resources/commands.ts";

/** An id that the editor made says nothing, so its first digits only tell one resource from the next. */
function nameOf({ id, type, name }: ResourceRecord): string {
  if (typeof name === "string" && name !== "") return name;
  return /^[0-9a-f]{12}$/.test(id) ? `${titleCase(type)} ${id.slice(0, 4)}` : id;
}

function describeReference(value: Json, resource: ResourceRecord | undefined): string {
  if (resource) return nameOf(resource);
  if (isInlineReference(value)) return `Missing: ${value.res}`;
  return isAssetReference(value) ? (value.path ?? value.asset ?? "") : "None";
}

/** A square of the resource's first colour. */
function Sample({ resource }: { readonly resource: ResourceRecord }): ReactNode {
  const schema = useEditor().registry.find(resourceTypes, resource.type);
  const name = schema?.fieldNames.find((other) => schema.fields[other]?.kind === "color");
  if (!schema || name === undefined) return null;
  return (
    <span className="resource-sample" style={{ background: readValues(schema, resource)[name] as string }} />
  );
}

export function ResourceEditor({ spec, label, value, mixed: [mixed], pin }: FieldEditorProps): ReactNode {
  const editor = useEditor();
  const type = spec.resourceType ?? "";
  const title = titleCase(type);
  const resource = useDerived([editor.sceneChanged, editor.selectionChanged], () =>
    !mixed && isInlineReference(value) ? editor.tab.document.get(resourceTable, value.res) : undefined,
  );
  const create = (): void => {
    const edit = pin().begin();
    const transaction = edit.transaction ?? editor.tab.document.begin(title);
    transaction.label = `New ${title}`;
    const res = transaction.update(() => addResource(transaction, { type }));
    edit.update(() => ({ res }));
    transaction.commit();
    edit.commit();
  };
  const clear = (): void => pin().set(() => null);
  const empty = value === null && !mixed;
  const options = (): ReactNode => (
    <>
      <MenuOption label="None" checked={empty} onSelect={clear} />
      {[...editor.tab.document.all(resourceTable).values()]
        .filter((other) => other.type === type)
        .map((other) => (
          <MenuOption
            key={other.id}
            label={nameOf(other)}
            mark={<Sample resource={other} />}
            checked={other === resource}
            onSelect={() => pin().set(() => ({ res: other.id }))}
          />
        ))}
      <MenuDivider />
      <MenuOption label={`New ${title}`} icon="plus" onSelect={create} />
    </>
  );
  return (
    <>
      <Dropdown className="select" aria-label={label} options={options}>
        {resource && <Sample resource={resource} />}
        <span className="button-label">{mixed ? "Mixed" : describeReference(value, resource)}</span>
        <Caret />
      </Dropdown>
      <Segmented label={`${label} actions`}>
        <Button icon="plus" title={`New ${title}`} onClick={create} />
        <Button
          icon="close"
          title={`Clear ${label}`}
          aria-disabled={empty || undefined}
          data-tip-note={empty ? "There is none to clear" : undefined}
          onClick={clear}
        />
      </Segmented>
    </>
  );
}
