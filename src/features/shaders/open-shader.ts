import { type Document, jsonEqual, NO_FILE_ID } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll, Signal } from "../../plugin/index.ts";
import { hasSuffix, type Project } from "../../project/index.ts";
import { type Graph, GraphEditor } from "../graph/schema.ts";
import type { Scope, ShaderProblem } from "./analysis.ts";
import { compile } from "./compile.ts";
import type { CompiledShader } from "./compiled-shader.ts";
import { calledBy, FunctionLibrary } from "./function-library.ts";
import { FUNCTION_SUFFIX, SHADER } from "./schema.ts";
import { shaderFiles } from "./shader-file.ts";
import { ShaderRules } from "./shader-rules.ts";
import { ShaderText } from "./shader-text.ts";

function functionFiles({ listing }: Project): string[] {
  return [...listing.value.keys()].filter((path) => hasSuffix(path, FUNCTION_SUFFIX));
}

/** All of the project's functions, since the search offers them, and whatever else the graph names. */
export function loadLibrary(project: Project, graph: Graph): Promise<FunctionLibrary> {
  const all = functionFiles(project).map((path) => ({ path }));
  return FunctionLibrary.load(shaderFiles(project, project.files), [...calledBy(graph), ...all]);
}

interface Source {
  readonly document: Document;
  /** It changes when the file is moved. */
  readonly path: string;
}

/** Compiles a graph as it is edited. The last result that was good stands in for its file wherever that is drawn. */
export class OpenShader {
  readonly rules: ShaderRules;
  readonly graph: GraphEditor;
  readonly text: ShaderText;
  readonly lastGood = new Cell<CompiledShader | undefined>(undefined);
  /** Fires after each compilation. */
  readonly compiled = new Signal();
  readonly dispose: Dispose;
  problems: readonly ShaderProblem[] = [];
  private standingAt: string | undefined;
  private functionStamps: string;
  private loads = 0;
  private isClosed = false;

  constructor(
    private readonly editor: Editor,
    private readonly source: Source,
    readonly is: Scope["is"],
    library: FunctionLibrary,
  ) {
    const { project } = editor;
    this.rules = new ShaderRules(library, library.scopeOf(is, source.path));
    this.graph = new GraphEditor(source.document, NO_FILE_ID, this.rules);
    this.text = new ShaderText(this.graph);
    this.functionStamps = this.stamps();
    this.dispose = disposeAll(
      () => this.close(),
      this.text.dispose,
      source.document.changed.subscribe(() => this.update()),
      project.moved.subscribe(() => this.loadFunctions()),
      project.listing.subscribe(() => this.stamps() !== this.functionStamps && this.loadFunctions()),
    );
    this.update();
  }

  private stamps(): string {
    const { project } = this.editor;
    return JSON.stringify(functionFiles(project).map((path) => project.listing.value.get(path)));
  }

  private loadFunctions(): void {
    const { project, log } = this.editor;
    const serial = ++this.loads;
    this.functionStamps = this.stamps();
    const load = async (): Promise<void> => {
      const library = await loadLibrary(project, this.graph.graph);
      if (serial !== this.loads || this.isClosed) return;
      this.rules.use(library, this.source.path);
      this.update();
    };
    project.work.run("Reading shader functions", load).catch((error: unknown) => log.failure(error));
  }

  private update(): void {
    const { graph } = this.graph;
    this.text.follow();
    if (!calledBy(graph).every((reference) => this.rules.library.knows(reference))) {
      this.loadFunctions();
      return;
    }
    const { shader = this.lastGood.value, problems = [] } = compile(graph, this.rules.scope);
    this.problems = problems;
    if (shader && (this.standingAt !== this.source.path || !jsonEqual(shader, this.lastGood.value))) {
      this.standAt(this.source.path, shader);
      this.lastGood.set(shader);
    }
    this.compiled.emit();
  }

  private standAt(path: string | undefined, shader?: CompiledShader): void {
    const library = this.editor.project.assets.libraryOf(SHADER);
    // A function is a shader only to its own preview, so it has no file to go back to.
    if (this.standingAt !== undefined && this.standingAt !== path && this.is === "shader")
      library.standIn(this.standingAt, undefined);
    this.standingAt = path;
    if (path !== undefined && shader) library.standIn(path, () => shader);
  }

  private close(): void {
    this.isClosed = true;
    this.standAt(undefined);
  }
}
