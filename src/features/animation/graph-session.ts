import { isInlineReference, resourceTable } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { Cell, disposeAll, Signal, UserError } from "../../plugin/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import type { ToolContext } from "../../ui/index.ts";
import { AssetSession, type AssetStore, MAIN_RECORD, resourceStore } from "../asset-editor/editor.tsx";
import { type BoardKeys, keysOf } from "../blackboards/schema.ts";
import { type GraphViewState, type GraphViews, loadGraphViews } from "../graph/editor.tsx";
import { type Graph, GraphEditor, readGraph } from "../graph/schema.ts";
import { runner } from "../simulate/commands.ts";
import { animationRootOf } from "./animating.ts";
import { Animator, animatorOf, blackboardOf } from "./animator.ts";
import { type GraphProblem, graphProblems } from "./graph-problems.ts";
import { liveStates } from "./live-states.ts";
import { clipNamesOf } from "./playable-clips.ts";
import { stateRules } from "./state-rules.ts";

/** One open animation graph. It takes its clips' names, and its live state, from a node of the scene that uses it. */
export class GraphSession extends AssetSession {
  readonly graph: GraphEditor;
  readonly graphState: GraphViewState = { revealing: new Cell<string | undefined>(undefined) };
  /** Fires when the clips or the keys on offer may have changed. */
  readonly namesChanged = new Signal();
  /** Says who is in which state, while the scene runs. */
  readonly liveText = new Cell("");

  private constructor(
    { editor, signal }: ToolContext,
    readonly views: GraphViews,
    path: string,
    store: AssetStore,
    stored: Awaited<ReturnType<AssetStore["read"]>>,
  ) {
    super(editor, path, store, stored);
    this.graph = new GraphEditor(
      this.document,
      MAIN_RECORD,
      stateRules(
        (graph) => this.problemsOf(graph),
        () => this.clipNames ?? [],
      ),
    );
    const rename = (): void => this.namesChanged.emit();
    this.showLive();
    const stop = disposeAll(
      editor.project.assets.onChange(rename),
      editor.statusChanged.subscribe(rename),
      editor.selectionChanged.subscribe(() => [rename(), this.showLive()]),
      editor.service(liveStates).changed.subscribe(() => this.showLive()),
    );
    signal.addEventListener("abort", stop);
  }

  static async start(context: ToolContext): Promise<GraphSession> {
    const { editor, path } = context;
    if (path === undefined) throw new UserError("It needs a file. Open one from Assets.");
    const store = resourceStore(editor);
    const read: typeof store.read = async (file) => {
      const stored = await store.read(file);
      readGraph(stored.main, file);
      return stored;
    };
    const [stored, views] = await Promise.all([read(path), loadGraphViews()]);
    return new GraphSession(context, views, path, { ...store, read }, stored);
  }

  /** Undefined while its blackboard loads. */
  get keys(): BoardKeys | undefined {
    const reference = blackboardOf(this.main);
    if (!reference) return {};
    return keysOf(
      isInlineReference(reference)
        ? this.document.get(resourceTable, reference.res)
        : this.editor.tab.scene.resources.get(reference),
    );
  }

  /** Of a node that uses the graph, or else of the selected one. */
  get clipNames(): readonly string[] | undefined {
    const { scene, selection } = this.editor.tab;
    const node = this.userIn(scene) ?? (selection.active && animationRootOf(scene, selection.active));
    return node && clipNamesOf(scene, node);
  }

  problemsOf(graph: Graph): GraphProblem[] {
    const { scene } = this.editor.tab;
    const user = this.userIn(scene);
    return graphProblems(graph, this.keys, user && clipNamesOf(scene, user));
  }

  /** The selected one, if several do. */
  private userIn(scene: Scene): SceneNode | undefined {
    const users = [...scene.withComponent(Animator.name)].filter((node) => {
      const { graph } = animatorOf(node);
      return graph && !isInlineReference(graph) && (graph.path === this.path || graph.asset === this.fileId);
    });
    return users.find((node) => isAtOrBelowSelection(this.editor, node)) ?? users[0];
  }

  private showLive(): void {
    const { editor } = this;
    const user = this.userIn(editor.service(runner).current.value?.shown.value ?? editor.tab.scene);
    const live = user && editor.service(liveStates).byNode.get(user.id);
    this.graph.live.set(new Set(live ? [live.state, live.transition] : []));
    this.liveText.set(live ? `${user.label}: ${live.state}` : "");
  }
}

function isAtOrBelowSelection({ tab: { selection } }: Editor, node: SceneNode): boolean {
  for (let above: SceneNode | undefined = node; above; above = above.parent)
    if (selection.has(above)) return true;
  return false;
}
