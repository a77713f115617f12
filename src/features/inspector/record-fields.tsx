import { createContext, type ReactNode, useCallback } from "react";
import {
  type Document,
  type FieldPlace,
  type Fields,
  resourceTable,
  viewFields,
} from "../../document/index.ts";
import { PropertyRows, useEditor, useSignal } from "../../ui/index.ts";
import { pinRecordField, resourcesOf } from "./field-targets.ts";

/** The document that rows' inline resources live in, where that is not the scene's. */
export const RowsDocument = createContext<Document | undefined>(undefined);

interface RecordFieldsProps {
  readonly document: Document;
  /** Of a record in the document's table of resources. */
  readonly id: string;
  readonly fields: Fields;
}

/** The Inspector's rows for one record of any document. Each edit is a step of that document's history. */
export function RecordFields({ document, id, fields }: RecordFieldsProps): ReactNode {
  const { registry } = useEditor();
  useSignal(document.changed);
  const pin = useCallback(
    (place: FieldPlace) => pinRecordField({ document, registry }, id, fields, place),
    [document, registry, id, fields],
  );
  const views = viewFields(fields, [document.get(resourceTable, id)], (spec, references) =>
    resourcesOf({ document, registry }, spec, references),
  );
  return (
    <RowsDocument value={document}>
      <div className="property-grid">
        <PropertyRows fields={views} pin={pin} />
      </div>
    </RowsDocument>
  );
}
