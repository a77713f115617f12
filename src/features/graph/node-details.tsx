import type { ReactNode } from "react";
import { type FieldPlace, type Fields, own, viewFields, withValueAt } from "../../document/index.ts";
import { DraftInput, type FieldWriter, PropertyRows, useCell, useSignal } from "../../ui/index.ts";
import { changeComment, changeNode, type GraphNode } from "./graph.ts";
import type { GraphEditor } from "./graph-editor.ts";
import type { NodeLook } from "./graph-rules.ts";
import { nodeWriter } from "./node-writer.ts";

interface TextRowProps {
  readonly label: string;
  readonly text: string;
  set(text: string): void;
}

function TextRow({ label, text, set }: TextRowProps): ReactNode {
  return (
    <div className="field-row">
      <span className="field-label">{label}</span>
      <div className="field-control">
        <DraftInput className="text-field" aria-label={label} shown={text} pin={() => set} />
      </div>
    </div>
  );
}

function fieldsOf({ graph }: GraphEditor, id: string, { inputs, settings }: NodeLook): Fields {
  const free = inputs.filter(({ name }) => !graph.links.some(({ to, input }) => to === id && input === name));
  const ofInputs = free.flatMap(({ name, label, field }) => (field ? [[name, { ...field, label }]] : []));
  return { ...Object.fromEntries(ofInputs), ...settings };
}

function NodeRows({ graph, node }: { readonly graph: GraphEditor; readonly node: GraphNode }): ReactNode {
  const { id } = node;
  const look = graph.rules.looks(graph.graph).get(id) as NodeLook;
  const fields = fieldsOf(graph, id, look);
  const pin = ({ path }: FieldPlace): FieldWriter =>
    nodeWriter(graph, id, own(fields, path[0] ?? "") as Fields[string], path);
  const setNote = (note: string): void =>
    graph.change(`Set the note of ${id}`, (before) =>
      changeNode(before, id, (old) => withValueAt(old, ["note"], note || undefined)),
    );
  return (
    <>
      <p className="graph-hint">{look.hint}</p>
      <TextRow label="Name" text={id} set={(name) => graph.rename(id, name)} />
      <TextRow label="Note" text={node.note ?? ""} set={setNote} />
      <PropertyRows
        fields={viewFields(fields, [Object.assign(Object.create(null), node.values)])}
        pin={pin}
      />
    </>
  );
}

interface NodeDetailsProps {
  readonly graph: GraphEditor;
  /** Shown unless exactly one node or comment is selected. */
  readonly children: ReactNode;
}

/** The name and all the values of the selected node, with room for sliders and for the rarer settings. */
export function NodeDetails({ graph, children }: NodeDetailsProps): ReactNode {
  useSignal(graph.document.changed);
  useCell(graph.selection);
  const [id, second] = graph.selectedIds;
  if (id === undefined || second !== undefined) return children;
  const node = graph.selectedNodes[0];
  const comment = graph.graph.comments.find((one) => one.id === id);
  const setText = (text: string): void =>
    graph.change("Edit Comment", (before) => changeComment(before, id, { text }));
  return (
    <div className="property-grid graph-details" key={id}>
      {node && <NodeRows graph={graph} node={node} />}
      {comment && <TextRow label="Text" text={comment.text} set={setText} />}
    </div>
  );
}
