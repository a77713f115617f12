import { type ReactNode, useCallback, useMemo } from "react";
import {
  changePart,
  type Field,
  type FieldPlace,
  type Fields,
  isAssetReference,
  type JsonObject,
  own,
  readField,
  viewFields,
  withValueAt,
} from "../../document/index.ts";
import {
  Button,
  type FieldEditorProps,
  type FieldWriter,
  Notice,
  narrowWriter,
  PropertyRows,
  useDerived,
  useEditor,
  useSiblingField,
} from "../../ui/index.ts";
import { SHADER } from "./schema.ts";

function Rows({
  fields,
  value,
  pin,
}: Pick<FieldEditorProps, "value" | "pin"> & { readonly fields: Fields }): ReactNode {
  const pinParameter = useCallback(
    ({ path: [name = "", ...inner] }: FieldPlace): FieldWriter =>
      narrowWriter(pin(), (change) => (before) => {
        const spec = own(fields, name) as Field;
        const next = changePart(spec, readField(spec, own(before as JsonObject, name)), inner, change);
        return withValueAt(before, [name], next ?? undefined);
      }),
    [fields, pin],
  );
  return <PropertyRows fields={viewFields(fields, [value as JsonObject])} pin={pinParameter} />;
}

/** A row for each parameter of a material's shader. */
export function ParameterRows({ value, pin }: FieldEditorProps): ReactNode {
  const editor = useEditor();
  const { assets, ids } = editor.project;
  const shader = useSiblingField("shader");
  const file = !shader?.mixed[0] && isAssetReference(shader?.value) ? shader.value : undefined;
  const changed = useMemo(() => ({ subscribe: (notify: () => void) => assets.onChange(notify) }), [assets]);
  const state = useDerived([changed], () => file && assets.stateOf(SHADER, file));
  const fields = useMemo(
    () =>
      Object.fromEntries(
        state?.status === "ready" ? state.content.parameters.map(({ name, field }) => [name, field]) : [],
      ),
    [state],
  );
  if (!file) return null;
  const open = async (): Promise<unknown> =>
    editor.invoke("asset.open", { path: (await ids.resolve(file)) ?? file.path });
  const isUntouched = Object.keys(value as JsonObject).length === 0;
  return (
    <>
      {state?.status === "failed" && <Notice>{state.message}</Notice>}
      <Rows fields={fields} value={value} pin={pin} />
      <div className="shader-actions">
        <Button icon="shader" label="Edit Shader" onClick={() => void open()} />
        <Button
          icon="undo"
          label="Reset"
          title="Go back to the shader's own values"
          aria-disabled={isUntouched || undefined}
          data-tip-note={isUntouched ? "No parameter has been set" : undefined}
          onClick={() => pin().set(() => ({}))}
        />
      </div>
    </>
  );
}
