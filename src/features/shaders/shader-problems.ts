import { type Check, defineService, type Editor, type Finding } from "../../editor/index.ts";
import { type Dispose, Signal } from "../../plugin/index.ts";
import { hasSuffix } from "../../project/index.ts";
import { unreadable } from "../problems/commands.ts";
import { FUNCTION_SUFFIX, SHADER, SHADER_FUNCTION, SHADER_SUFFIX } from "./schema.ts";

export function isShaderFile(path: string): boolean {
  return hasSuffix(path, SHADER_SUFFIX) || hasSuffix(path, FUNCTION_SUFFIX);
}

export interface ProblemSource {
  readonly path: string;
  findings(): Finding[];
}

/** What is wrong with each shader of the project: as it is in its editor, or else as it is saved. */
class ShaderProblems {
  readonly changed = new Signal();
  private readonly open = new Set<ProblemSource>();
  private saved: readonly Finding[] = [];
  private listing: unknown;

  constructor(private readonly editor: Editor) {}

  get findings(): Finding[] {
    if (this.listing !== this.editor.project.listing.value) void this.readFiles();
    const open = [...this.open];
    const closed = this.saved.filter(({ path }) => !open.some((source) => source.path === path));
    return [...closed, ...open.flatMap((source) => source.findings())];
  }

  add(source: ProblemSource): Dispose {
    this.open.add(source);
    this.changed.emit();
    return () => void (this.open.delete(source) && this.changed.emit());
  }

  private async readFiles(): Promise<void> {
    const { assets, listing } = this.editor.project;
    const files = listing.value;
    this.listing = files;
    const check = (path: string): Promise<Finding[]> =>
      assets
        .libraryOf(hasSuffix(path, SHADER_SUFFIX) ? SHADER : SHADER_FUNCTION)
        .load(path, { saved: true })
        .then(
          () => [],
          (error: unknown) => [unreadable(path, error)],
        );
    const found = (await Promise.all([...files.keys()].filter(isShaderFile).map(check))).flat();
    if (this.listing !== files || found.length + this.saved.length === 0) return;
    this.saved = found;
    this.changed.emit();
  }
}

export const shaderProblems = defineService((editor) => new ShaderProblems(editor));

/** The command line needs none of this: there, reading a shader's file compiles it. */
export const shaderCheck: Check = {
  id: "shader",
  project({ editor, report, watch }) {
    const problems = editor.service(shaderProblems);
    watch(problems.changed);
    for (const finding of problems.findings) report(finding);
  },
};
