import { type ReactNode, useContext, useMemo } from "react";
import {
  NO_FILE_ID,
  type ResourceRecord,
  readValues,
  resourceTable,
  resourceTypes,
  titleCase,
} from "../../document/index.ts";
import {
  assetDrag,
  Button,
  Dropdown,
  type FieldEditorProps,
  Icon,
  MenuDivider,
  MenuOption,
  Segmented,
  useDerived,
  useDropTarget,
  useEditor,
} from "../../ui/index.ts";
import { RowsDocument } from "./record-fields.tsx";
import "./resource-editor.css";
import { ResourceSlot } from "./resource-slot.ts";

/** An id that the editor made says nothing, so its first digits only tell one resource from the next. */
function nameOf({ id, type, name }: ResourceRecord): string {
  if (typeof name === "string" && name !== "") return name;
  return /^[0-9a-f]{12}$/.test(id) ? `${titleCase(type)} ${id.slice(0, 4)}` : id;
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

function useSlot({ spec, value, mixed: [mixed] }: FieldEditorProps): ResourceSlot {
  const editor = useEditor();
  const { assets } = editor.project;
  const own = useContext(RowsDocument);
  const read = (): ResourceSlot =>
    new ResourceSlot(editor, own ?? editor.tab.document, spec.resourceType ?? "", value, mixed === true);
  const loaded = useMemo(() => ({ subscribe: (notify: () => void) => assets.onChange(notify) }), [assets]);
  // A history tells of a change after the count of slots has followed it.
  const signals = [
    loaded,
    editor.sceneChanged,
    editor.selectionChanged,
    editor.statusChanged,
    own?.history.changed ?? loaded,
  ];
  useDerived(signals, () => read().resource);
  useDerived(signals, () => `${read().caption} ${read().problem}`);
  return read();
}

type PartProps = FieldEditorProps & { readonly slot: ResourceSlot };

/** Says where the value lives, takes drops, and opens a list of the inline resources of its type. */
function Chooser({ slot, label, value, mixed: [mixed], pin }: PartProps): ReactNode {
  const { resource, problem, path } = slot;
  const drop = useDropTarget(
    assetDrag,
    (dragged) => slot.load(pin(), dragged.path),
    (dragged) => slot.takes(dragged.path),
  );
  const options = (): ReactNode => (
    <>
      <MenuOption label="None" checked={value === null && !mixed} onSelect={() => pin().set(() => null)} />
      {[...slot.document.all(resourceTable).values()]
        .filter((other) => other.type === slot.type && other.id !== NO_FILE_ID)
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
      <MenuOption label={`New ${titleCase(slot.type)}`} icon="plus" onSelect={() => slot.create(pin())} />
    </>
  );
  return (
    <Dropdown
      className="select"
      aria-label={label}
      data-tip={path ?? (resource && nameOf(resource))}
      data-tip-note={problem}
      options={options}
      {...drop}
    >
      {problem ? <Icon name="warning" tint="amber" /> : resource && <Sample resource={resource} />}
      <span className="button-label">{slot.caption}</span>
    </Dropdown>
  );
}

function MoreMenu({ slot, pin }: PartProps): ReactNode {
  const options = (): ReactNode => (
    <>
      <MenuOption
        label="Save as File…"
        icon="save"
        disabled={slot.whyNot("saveAs")}
        onSelect={() => slot.saveAs()}
      />
      <MenuOption
        label="Make Unique"
        icon="copy"
        disabled={slot.whyNot("makeUnique")}
        onSelect={() => slot.makeUnique(pin(), false)}
      />
      <MenuOption
        label="Make Unique (Deep)"
        icon="copy"
        disabled={slot.whyNot("makeUniqueDeep")}
        onSelect={() => slot.makeUnique(pin(), true)}
      />
      <MenuDivider />
      <MenuOption
        label="Open"
        icon="rename"
        disabled={slot.whyNot("open")}
        onSelect={() => void slot.runOnFile("asset.open")}
      />
      <MenuOption
        label="Show in Assets"
        icon="folder"
        disabled={slot.whyNot("open")}
        onSelect={() => void slot.runOnFile("asset.reveal")}
      />
    </>
  );
  return (
    <Dropdown icon="more" title="More" data-tip-note="Save, make unique, show the file" options={options} />
  );
}

/** Unfolds an inline resource's fields, and opens a file in its editor. */
function EditButton({ slot, label, parts }: PartProps): ReactNode {
  const hasFile = slot.path !== undefined;
  const isClosed = slot.resource !== undefined && !hasFile;
  const reason =
    parts || hasFile
      ? undefined
      : isClosed
        ? "Save it as a file to edit it from here"
        : slot.whyNot("saveAs");
  return (
    <Button
      icon="rename"
      title={`Edit ${label}`}
      aria-pressed={parts?.open}
      aria-disabled={reason !== undefined || undefined}
      data-tip-note={reason ?? (hasFile ? `Opens ${slot.caption}` : undefined)}
      onClick={() => (hasFile ? void slot.runOnFile("asset.open") : parts?.toggle())}
    />
  );
}

export function ResourceEditor(props: FieldEditorProps): ReactNode {
  const { label, value, mixed, pin, parts } = props;
  const { dialogs } = useEditor();
  const slot = useSlot(props);
  const title = titleCase(slot.type);
  const empty = value === null && !mixed[0];
  const load = async (): Promise<void> => {
    const writer = pin();
    const nothing = `No ${title} file matches. Make one with Save as File, or in Assets.`;
    const path = await dialogs?.pick({ title: `Load ${title}`, items: slot.files, empty: nothing });
    if (path !== undefined) slot.load(writer, path);
  };
  const create = (): void => {
    slot.create(pin());
    if (parts?.open === false) parts.toggle();
  };
  return (
    <div className="resource-row">
      <Chooser {...props} slot={slot} />
      <Segmented label={`${label} actions`}>
        <EditButton {...props} slot={slot} />
        <Button icon="folder-open" title={`Load ${label}`} onClick={() => void load()} />
        <Button icon="file-plus" title={`New ${title}`} onClick={create} />
        <Button
          icon="close"
          title={`Clear ${label}`}
          aria-disabled={empty || undefined}
          data-tip-note={empty ? "There is none to clear" : undefined}
          onClick={() => pin().set(() => null)}
        />
        <MoreMenu {...props} slot={slot} />
      </Segmented>
    </div>
  );
}
