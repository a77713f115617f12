import { type ReactNode, useCallback, useLayoutEffect, useRef, useState } from "react";
import {
  changePart,
  describeMisfit,
  type FieldPlace,
  type Fields,
  field,
  fitsField,
  type JsonObject,
  readField,
  type ValuesOf,
  viewFields,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import { type LiveEdit, writerOf } from "./field-editors.ts";
import { PropertyRows } from "./property-rows.tsx";

interface PropertyGridProps<F extends Fields> {
  readonly fields: F;
  /** Fields that are left out show their defaults. */
  readonly value: Partial<ValuesOf<F>>;
  /** Called once for each finished edit, with every field filled in. A drag shows in the grid until then. */
  onChange(value: ValuesOf<F>): void;
  /** Called with each value on the way, and with undefined when the edit ends, before any `onChange`. */
  onPreview?(value: ValuesOf<F> | undefined): void;
}

/** The Inspector's rows, for values that the caller keeps, such as the settings of a tool. */
export function PropertyGrid<F extends Fields>(props: PropertyGridProps<F>): ReactNode {
  const [preview, setPreview] = useState<JsonObject>();
  const latest = useRef(props);
  useLayoutEffect(() => {
    latest.current = props;
  });

  const begin = useCallback(({ path }: FieldPlace): LiveEdit => {
    const spec = field.struct({ fields: latest.current.fields as Fields });
    const before = readField(spec, latest.current.value as JsonObject);
    let after: JsonObject | undefined;
    let open = true;
    const close = (): void => {
      open = false;
      setPreview(undefined);
      latest.current.onPreview?.(undefined);
    };
    return {
      get isOpen() {
        return open;
      },
      update(change) {
        if (!open) return;
        const next = changePart(spec, before, path, change);
        if (!fitsField(spec, next)) throw new UserError(`${describeMisfit("value", spec, next)}.`);
        after = next as JsonObject;
        setPreview(after);
        latest.current.onPreview?.(after as ValuesOf<F>);
      },
      commit() {
        const result = open && after;
        close();
        if (!result) return;
        // An edit that follows before the caller renders again must build on this one.
        latest.current = { ...latest.current, value: result as ValuesOf<F> };
        latest.current.onChange(result as ValuesOf<F>);
      },
      cancel: close,
    };
  }, []);
  const pin = useCallback((place: FieldPlace) => writerOf(() => begin(place)), [begin]);

  return (
    <div className="property-grid">
      <PropertyRows fields={viewFields(props.fields, [preview ?? (props.value as JsonObject)])} pin={pin} />
    </div>
  );
}
