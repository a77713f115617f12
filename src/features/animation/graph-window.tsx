import { type ReactNode, useMemo } from "react";
import {
  changePart,
  type Field,
  type FieldPlace,
  type Fields,
  own,
  readField,
  viewFields,
  withValueAt,
} from "../../document/index.ts";
import {
  type FieldWriter,
  PropertyRows,
  type ToolWindowProps,
  useCell,
  useSignal,
  writerOf,
} from "../../ui/index.ts";
import { AssetToolbar, MAIN_RECORD } from "../asset-editor/editor.tsx";
import { type GraphEditor, type GraphLink, linkId } from "../graph/schema.ts";
import { RecordFields } from "../inspector/editor.tsx";
import "./animation.css";
import { AnimationGraph } from "./animator.ts";
import type { GraphSession } from "./graph-session.ts";
import { OfferedNames } from "./name-editors.tsx";
import { TRANSITION_FIELDS } from "./states.ts";

export { GraphSession } from "./graph-session.ts";

type Props = ToolWindowProps<GraphSession>;

const OWN_FIELDS = { blackboard: AnimationGraph.fields.blackboard };

function linkWriter(
  graph: GraphEditor,
  id: string,
  { path: [name = "", ...inner], label }: FieldPlace,
): FieldWriter {
  const spec = own<Field>(TRANSITION_FIELDS, name) as Field;
  return writerOf(() => {
    const { transaction, update } = graph.begin(`Set ${label}`);
    return {
      transaction,
      get isOpen() {
        return transaction.isOpen;
      },
      update(change) {
        const changed = (link: GraphLink): GraphLink =>
          withValueAt(
            link,
            ["values", name],
            changePart(spec, readField(spec, own(link.values, name)), inner, change) ?? undefined,
          );
        update((before) => ({
          ...before,
          links: before.links.map((link) => (linkId(link) === id ? changed(link) : link)),
        }));
      },
      commit: () => transaction.commit(),
      cancel: () => transaction.cancel(),
    };
  });
}

/** The selected transition's fields, or else the graph's own. */
function Details({ session }: Props): ReactNode {
  const { graph, document } = session;
  useSignal(document.changed, graph.selection, session.namesChanged);
  const link = graph.graph.links.find((one) => graph.selection.value.has(linkId(one)));
  const problems = session
    .problemsOf(graph.graph)
    .filter(({ at }) => (link ? at === linkId(link) : at === undefined || at.startsWith("#")));
  return (
    <>
      {link ? (
        <div className="property-grid" key={linkId(link)}>
          <p className="graph-hint">{`From ${link.from} to ${link.to}. With no conditions, it waits for the end of the state.`}</p>
          <PropertyRows
            fields={viewFields(TRANSITION_FIELDS as Fields, [link.values])}
            pin={(place) => linkWriter(graph, linkId(link), place)}
          />
        </div>
      ) : (
        <>
          <RecordFields document={document} id={MAIN_RECORD} fields={OWN_FIELDS} />
          <p className="state-help">
            Right click to add a state. Drag from the dot in a state's heading to another state for a
            transition, and click that to give it conditions.
          </p>
        </>
      )}
      {problems.map(({ message }) => (
        <p key={message} className="state-problem" role="alert">
          {message}
        </p>
      ))}
    </>
  );
}

export function GraphWindow({ session }: Props): ReactNode {
  const { GraphView, NodeDetails } = session.views;
  const names = useMemo(
    () => ({ clips: () => session.clipNames ?? [], keys: () => Object.keys(session.keys ?? {}) }),
    [session],
  );
  return (
    <OfferedNames value={names}>
      <AssetToolbar session={session}>
        <output className="state-live" aria-label="Live state">
          {useCell(session.liveText)}
        </output>
      </AssetToolbar>
      <div className="state-window">
        <div className="state-main">
          <GraphView graph={session.graph} state={session.graphState} rulesChanged={session.namesChanged} />
        </div>
        <aside className="state-side">
          <NodeDetails graph={session.graph}>
            <Details session={session} />
          </NodeDetails>
        </aside>
      </div>
    </OfferedNames>
  );
}
