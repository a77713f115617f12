import type { Editor, Finding } from "../../editor/index.ts";
import { Cell, disposeAll, UserError } from "../../plugin/index.ts";
import type { PreviewWorld, ToolContext } from "../../ui/index.ts";
import { AssetSession, type AssetStore, resourceStore } from "../asset-editor/editor.tsx";
import { type GraphViewState, type GraphViews, loadGraphViews } from "../graph/editor.tsx";
import { fileWithGraph, problemText } from "./compiler.ts";
import type { FunctionLibrary } from "./function-library.ts";
import { loadLibrary, OpenShader } from "./open-shader.ts";
import type { PreviewShape } from "./preview-stage.ts";
import { fileLines, readShaderFile, type ShaderFile, shaderFiles } from "./shader-file.ts";
import { shaderProblems } from "./shader-problems.ts";
import { TextMirror } from "./text-mirror.ts";

/** The local folder is not watched, so the file that an external editor has is looked at this often. */
const MIRROR_MILLISECONDS = 500;

function shaderStore(editor: Editor): AssetStore {
  const { project } = editor;
  return {
    ...resourceStore(editor),
    async read(path) {
      const { content, version } = await readShaderFile(shaderFiles(project, project.files), path);
      return { ...content, version };
    },
  };
}

/** One open shader or shader function, with all that its window must not lose. */
export class ShaderSession extends AssetSession {
  readonly shader: OpenShader;
  readonly view = new Cell<"nodes" | "text">("nodes");
  readonly graphState: GraphViewState = { revealing: new Cell<string | undefined>(undefined) };
  /** Setting it puts the text's caret on that line. The view then clears it. */
  readonly revealingLine = new Cell<number | undefined>(undefined);
  readonly shape: Cell<PreviewShape>;
  readonly isPlaying = new Cell(true);
  readonly preview: PreviewWorld;
  readonly mirror: TextMirror;

  private constructor(
    { editor, path, preview, signal }: ToolContext & { readonly path: string },
    file: ShaderFile,
    library: FunctionLibrary,
    readonly views: GraphViews,
  ) {
    super(editor, path, shaderStore(editor), { ...file.content, version: file.version });
    this.preview = preview as PreviewWorld;
    this.shader = new OpenShader(editor, this, file.is, library);
    const { text, compiled, lastGood } = this.shader;
    this.shape = new Cell<PreviewShape>(
      lastGood.value?.program.usesSceneDepth ? "pool" : file.is === "shader" ? "ball" : "cube",
    );
    this.mirror = new TextMirror(editor.project.files, path, text);
    const problems = editor.service(shaderProblems);
    const timer = setInterval(() => this.exchangeText(), MIRROR_MILLISECONDS);
    const stop = disposeAll(
      () => clearInterval(timer),
      this.shader.dispose,
      problems.add(this),
      compiled.subscribe(() => problems.changed.emit()),
      text.changed.subscribe(() => {
        if (text.error) this.view.set("text");
        this.update();
        problems.changed.emit();
      }),
    );
    signal.addEventListener("abort", stop);
  }

  static async start(context: ToolContext): Promise<ShaderSession> {
    const { path, editor } = context;
    if (path === undefined) throw new UserError("It needs a file. Open one from Assets.");
    const { project } = editor;
    const [file, views] = await Promise.all([
      readShaderFile(shaderFiles(project, project.files), path),
      loadGraphViews(),
    ]);
    const session = new ShaderSession(
      { ...context, path },
      file,
      await loadLibrary(project, file.graph),
      views,
    );
    await session.mirror.resume().catch((error: unknown) => editor.log.failure(error));
    return session;
  }

  override get canUndo(): boolean {
    return super.canUndo || this.hasDraft;
  }

  override undo(): void {
    const { text } = this.shader;
    text.apply();
    if (text.error) text.discard();
    else super.undo();
  }

  override async save(): Promise<void> {
    const { text } = this.shader;
    text.apply();
    if (text.error)
      throw new UserError(`${this.path} is not saved, because its text can't be read. ${text.error.message}`);
    return super.save();
  }

  showView(view: "nodes" | "text"): void {
    this.shader.text.apply();
    if (!this.shader.text.error) this.view.set(view);
  }

  showNode(id: string): void {
    this.shader.graph.select([id]);
    if (this.view.value === "nodes") this.graphState.revealing.set(id);
    else this.revealingLine.set(this.shader.text.lines.get(id));
  }

  /** A line of the file, as Problems has it. */
  reveal(line: number): void {
    const [id] = [...this.nodeLines()].find(([, at]) => at === line) ?? [];
    if (id !== undefined) this.showNode(id);
  }

  findings(): Finding[] {
    const { text, problems } = this.shader;
    const where = { severity: "error", path: this.path } as const;
    if (text.error) return [{ ...where, message: `Its text can't be read. ${text.error.message}` }];
    const lines = problems.length > 0 ? this.nodeLines() : undefined;
    return problems.map((problem) => ({
      ...where,
      line: lines?.get(problem.node ?? ""),
      message: problemText(problem),
    }));
  }

  protected override get hasDraft(): boolean {
    return this.shader.text.isDraft;
  }

  private nodeLines(): Map<string, number | undefined> {
    const { graph } = this.shader.graph;
    return fileLines(graph, fileWithGraph(this.editor.registry, { main: this.main, inline: [] }, graph));
  }

  private exchangeText(): void {
    if (this.mirror.isInUse && !this.document.openTransaction)
      this.mirror.exchange().catch((error: unknown) => this.editor.log.failure(error));
  }
}
