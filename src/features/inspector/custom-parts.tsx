// The rows and headers that plugins add to the Inspector.
import type { ReactNode } from "react";
import { componentTypes, type FieldView, own, readValues, titleCase } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import {
  type FieldWriter,
  type InspectorHeader,
  type InspectorRow,
  inspectorHeaders,
  RowBoundary,
  useContributions,
  useDerived,
  useEditor,
} from "../../ui/index.ts";
import { pinField } from "./field-targets.ts";
import { inspectSelection } from "./inspection.ts";

function findField(fields: readonly FieldView[], path: string): FieldView | undefined {
  for (const field of fields) {
    const found = field.path.join(".") === path ? field : findField(field.nested, path);
    if (found) return found;
  }
  return undefined;
}

function CustomPart({ part: { id, component, Body } }: { readonly part: InspectorHeader }): ReactNode {
  const editor = useEditor();
  const signals = [editor.selectionChanged, editor.sceneChanged];
  const nodes = useDerived(signals, () => editor.tab.selection.nodes);
  const stored = useDerived(signals, () =>
    own(editor.tab.selection.active?.record.components, component ?? ""),
  );
  const schema = useContributions(componentTypes).find(({ name }) => name === component);
  if (nodes.length === 0 || (component !== undefined && !stored)) return null;
  const pin = (path: string): FieldWriter => {
    const section = inspectSelection(editor.tab).sections.find((other) => other.component === component);
    const place = findField(section?.fields ?? [], path);
    if (!place) throw new UserError(`${titleCase(component ?? "transform")} has no field "${path}".`);
    return pinField(editor.tab, component, place);
  };
  return (
    <RowBoundary name={id} inputs={[Body, nodes, stored]}>
      <Body
        ids={nodes.map((node) => node.id)}
        values={schema ? readValues(schema, stored) : (stored ?? {})}
        pin={pin}
      />
    </RowBoundary>
  );
}

export function CustomRow({ row }: { readonly row: InspectorRow }): ReactNode {
  return (
    <div className="field-row">
      {row.label !== undefined && (
        <span className="field-label ellipsis" data-tip={row.label}>
          {row.label}
        </span>
      )}
      <div className="field-control">
        <CustomPart part={row} />
      </div>
    </div>
  );
}

export function CustomHeaders({ component }: { readonly component: string | undefined }): ReactNode {
  const headers = useContributions(inspectorHeaders).filter((header) => header.component === component);
  if (headers.length === 0) return null;
  return (
    <div className="header-extras">
      {headers.map((header) => (
        <CustomPart key={header.id} part={header} />
      ))}
    </div>
  );
}
