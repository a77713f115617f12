import { type ReactNode, useEffect, useRef } from "react";
import {
  Button,
  CommandButton,
  Icon,
  Segmented,
  type ToolWindowProps,
  useCell,
  useDerived,
  useEditor,
  useSignal,
  useWindow,
} from "../../ui/index.ts";
import { AssetToolbar } from "../asset-editor/editor.tsx";
import { NodePreview, PreviewedSession } from "./node-preview.tsx";
import { ShaderPreview } from "./shader-preview.tsx";
import type { ShaderSession } from "./shader-session.ts";

export { ShaderSession } from "./shader-session.ts";

type Props = ToolWindowProps<ShaderSession>;

function TextPane({ session }: Props): ReactNode {
  const { project, log } = useEditor();
  const holder = useRef<HTMLDivElement>(null);
  const view = useWindow();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a code editor is tied to the window that it was made in
  useEffect(() => {
    const stop = new AbortController();
    const parent = holder.current as HTMLElement;
    const show = async (): Promise<void> =>
      (await import("./text-pane.ts")).showText(session, parent, stop.signal);
    project.work.run("Opening the text", show).catch((error: unknown) => log.failure(error));
    return () => stop.abort();
  }, [session, view]);
  return <div className="text-holder" ref={holder} />;
}

function Problems({ session }: Props): ReactNode {
  const { shader } = session;
  useSignal(shader.compiled, shader.text.changed);
  const { error } = shader.text;
  if (!error && shader.problems.length === 0) return null;
  return (
    <div className="shader-problems" role="alert">
      {error && (
        <div>
          <button type="button" onClick={() => session.revealingLine.set(error.line)}>
            <Icon name="error" size={14} />
            {error.message}
          </button>
          <Button
            label="Discard This Text"
            title="Goes back to the text of the graph"
            onClick={() => shader.text.discard()}
          />
        </div>
      )}
      {!error &&
        shader.problems.map(({ node, message }) => (
          <button
            key={node ?? ""}
            type="button"
            disabled={node === undefined}
            onClick={() => node && session.showNode(node)}
          >
            <Icon name="error" size={14} />
            {node === undefined ? message : `${node}: ${message}`}
          </button>
        ))}
      {shader.lastGood.value && <span>The last version with no error is being drawn.</span>}
    </div>
  );
}

function ApplyButton({ session: { path } }: Props): ReactNode {
  const editor = useEditor();
  const isEmpty = useDerived([editor.selectionChanged], () => editor.api.selection.length === 0);
  return (
    <Button
      icon="material"
      label="Apply"
      title="Apply to the selected shapes"
      aria-disabled={isEmpty || undefined}
      data-tip-note={isEmpty ? "Nothing is selected in the scene" : "Gives them a material with this shader"}
      onClick={() => isEmpty || void editor.invoke("material.apply", { ids: editor.api.selection, path })}
    />
  );
}

function Toolbar({ session }: Props): ReactNode {
  const { text, is } = session.shader;
  const view = useCell(session.view);
  const isBroken = useDerived([text.changed], () => text.error !== undefined);
  return (
    <AssetToolbar session={session}>
      <Segmented label="View">
        <Button
          label="Nodes"
          title="Show the graph"
          aria-pressed={view === "nodes"}
          aria-disabled={isBroken || undefined}
          data-tip-note={isBroken ? "Mend or discard the text first" : undefined}
          onClick={() => session.showView("nodes")}
        />
        <Button
          label="Text"
          title="Show the same graph as text"
          aria-pressed={view === "text"}
          onClick={() => session.showView("text")}
        />
      </Segmented>
      <CommandButton command="asset.openExternally" args={{ path: session.path }} icon="pop-out" />
      {is === "shader" && <ApplyButton session={session} />}
    </AssetToolbar>
  );
}

function Help({ view }: { readonly view: "nodes" | "text" }): ReactNode {
  return view === "nodes" ? (
    <p className="shader-help">
      Right click to add a node, and select one to see all its settings. Drag with the right button to pan.
      Double click the tab for more room.
    </p>
  ) : (
    <p className="shader-help">
      Each line names a value, as in <code>wave = sin(time * 2)</code>. A node's inputs go by order or by
      name. The graph follows as you type.
    </p>
  );
}

export function ShaderWindow({ session }: Props): ReactNode {
  const { GraphView, NodeDetails } = session.views;
  const { graph, compiled } = session.shader;
  const view = useCell(session.view);
  const help = <Help view={view} />;
  return (
    <PreviewedSession value={session}>
      <Toolbar session={session} />
      <div className="shader-window">
        <div className="shader-main">
          {view === "nodes" ? (
            <GraphView
              graph={graph}
              state={session.graphState}
              rulesChanged={compiled}
              Preview={NodePreview}
            />
          ) : (
            <TextPane session={session} />
          )}
          <Problems session={session} />
        </div>
        <aside className="shader-side">
          <ShaderPreview session={session} />
          <div className="shader-details">
            {view === "nodes" ? <NodeDetails graph={graph}>{help}</NodeDetails> : help}
          </div>
        </aside>
      </div>
    </PreviewedSession>
  );
}
