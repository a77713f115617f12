import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import { loadCodeSetup } from "../text-editor/editor.tsx";
import type { ShaderSession } from "./shader-session.ts";
import { markLines, shaderLanguage } from "./text-language.ts";

function messagesByLine({ shader: { text, problems } }: ShaderSession): Map<number, string> {
  if (text.error) return new Map([[text.error.line, text.error.reason]]);
  const lines = problems.length > 0 ? text.lines : undefined;
  return new Map(problems.toReversed().map(({ node, message }) => [lines?.get(node ?? "") ?? 1, message]));
}

/** Puts a code editor for a shader's text into an element, unless `signal` aborts first. */
export async function showText(
  session: ShaderSession,
  parent: HTMLElement,
  signal: AbortSignal,
): Promise<void> {
  const { extensionsFor } = await loadCodeSetup();
  if (signal.aborted) return;
  const { text, compiled, graph } = session.shader;
  const fresh = (): EditorState =>
    EditorState.create({ doc: text.value, extensions: [extensionsFor("Shader text"), shaderLanguage] });
  const view = new EditorView({
    parent,
    root: parent.ownerDocument,
    state: fresh(),
    dispatchTransactions(transactions) {
      view.update(transactions);
      if (transactions.some(({ docChanged }) => docChanged)) text.type(view.state.doc.toString());
    },
  });
  const follow = (): void => {
    if (view.state.doc.toString() !== text.value) {
      const { scrollTop } = view.scrollDOM;
      view.setState(fresh());
      view.scrollDOM.scrollTop = scrollTop;
    }
    // While it is being typed, the marks move with their lines.
    if (!text.isPending) view.dispatch({ effects: markLines.of(messagesByLine(session)) });
  };
  const goTo = (line: number | undefined): void => {
    if (line === undefined) return;
    const anchor = view.state.doc.line(Math.min(line, view.state.doc.lines)).from;
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.focus();
    session.revealingLine.set(undefined);
  };
  const stop: Dispose = disposeAll(
    () => view.destroy(),
    text.changed.subscribe(follow),
    compiled.subscribe(follow),
    session.revealingLine.subscribe(goTo),
  );
  signal.addEventListener("abort", stop);
  follow();
  goTo(text.error?.line ?? text.lines.get(graph.selectedIds[0] ?? ""));
}
