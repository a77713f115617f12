import { type DragEvent, type ReactNode, useMemo, useState } from "react";
import { type AssetReference, isAssetReference } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { fileNameOf, findAssetLoader, findTemplateLoader, folderOf } from "../../project/index.ts";
import {
  Button,
  Caret,
  Dropdown,
  dragPayload,
  type FieldEditorProps,
  type FieldWriter,
  Icon,
  MenuDivider,
  MenuOption,
  useCell,
  useDerived,
  useEditor,
  useThumbnail,
} from "../../ui/index.ts";

/** A longer menu is no way to find a file, so the rest are reached by a search. */
const MOST_LISTED = 20;
/** Whatever an instance can place. It has no loader among the assets. */
const MODEL = "Model";

function Preview({ path }: { readonly path: string }): ReactNode {
  const { url } = useThumbnail(path);
  return url ? <img className="asset-preview" src={url} alt="" draggable={false} /> : <Icon name="file" />;
}

function assign({ project, log }: Editor, writer: FieldWriter, path: string): void {
  const work = async (): Promise<void> => {
    const reference = await project.ids.referTo(path);
    writer.set(() => reference);
    await project.ids.writeSidecars();
  };
  project.work.run(`Assigning ${fileNameOf(path)}`, work).catch((error: unknown) => log.failure(error));
}

function useProblem(type: string, reference: AssetReference | undefined): string | undefined {
  const { assets, templates } = useEditor().project;
  const library = type === MODEL ? templates : assets.libraryOf({ name: type });
  const changed = useMemo(() => ({ subscribe: (notify: () => void) => library.onChange(notify) }), [library]);
  const state = useDerived([changed], () => reference && library.stateOf(reference));
  return state?.status === "failed" ? state.message : undefined;
}

export function AssetEditor({ spec, label, value, mixed: [mixed], pin }: FieldEditorProps): ReactNode {
  const editor = useEditor();
  const type = spec.assetType ?? "";
  const reference = !mixed && isAssetReference(value) ? value : undefined;
  const problem = useProblem(type, reference);
  const [hovered, setHovered] = useState(false);
  const fits = (path: string): boolean =>
    (type === MODEL
      ? findTemplateLoader(editor.registry, path)
      : findAssetLoader(editor.registry, type, path)) !== undefined;
  const payload = useCell(dragPayload);
  const dragged = payload?.kind === "asset" && fits(payload.path) ? payload.path : undefined;

  const onDragOver = (event: DragEvent): void => {
    if (dragged === undefined) return;
    event.preventDefault();
    setHovered(true);
  };
  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    setHovered(false);
    if (dragged !== undefined) assign(editor, pin(), dragged);
  };
  const search = async (items: readonly string[]): Promise<void> => {
    const writer = pin();
    const path = await editor.dialogs?.pick({ title: `Choose ${label}`, items, empty: "No file matches." });
    if (path !== undefined) assign(editor, writer, path);
  };
  const clear = (): void => pin().set(() => null);
  const empty = value === null && !mixed;
  const options = (): ReactNode => {
    const paths = [...editor.project.listing.value.keys()].filter(fits).sort();
    const names = paths.map(fileNameOf);
    const isUnique = (name: string): boolean => names.indexOf(name) === names.lastIndexOf(name);
    return (
      <>
        <MenuOption label="None" checked={empty} onSelect={clear} />
        <MenuOption
          label="Search…"
          icon="search"
          disabled={paths.length === 0 ? "The project has no such file. Import one first" : undefined}
          onSelect={() => void search(paths)}
        />
        {paths.length > 0 && <MenuDivider />}
        {paths.slice(0, MOST_LISTED).map((path) => (
          <MenuOption
            key={path}
            label={isUnique(fileNameOf(path)) ? fileNameOf(path) : `${fileNameOf(path)} (${folderOf(path)})`}
            mark={<Preview path={path} />}
            checked={path === reference?.path}
            onSelect={() => assign(editor, pin(), path)}
          />
        ))}
      </>
    );
  };
  const name = reference?.path ?? reference?.asset;
  return (
    <>
      <Dropdown
        className="select"
        aria-label={label}
        data-tip={name}
        data-tip-note={problem}
        data-drop={dragged === undefined ? undefined : hovered ? "over" : "possible"}
        options={options}
        onDragEnter={onDragOver}
        onDragOver={onDragOver}
        onDragLeave={() => setHovered(false)}
        onDrop={onDrop}
      >
        {problem ? (
          <Icon name="warning" tint="amber" />
        ) : (
          reference?.path && <Preview path={reference.path} />
        )}
        <span className="button-label">{mixed ? "Mixed" : fileNameOf(name ?? "None")}</span>
        <Caret />
      </Dropdown>
      <Button
        icon="close"
        title={`Clear ${label}`}
        aria-disabled={empty || undefined}
        data-tip-note={empty ? "There is none to clear" : undefined}
        onClick={clear}
      />
    </>
  );
}
