import { createBrowserScriptingApi, defineService, type Editor } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import { formatValue } from "./format-value.ts";

const HELP = `help                 this text
clear                empty the Console
tree [path or id]    the scene's nodes, or those below one, as in: tree Props
cat <path or id>     a file of the project or a node, as in: cat plinth.json

Anything else is JavaScript, with await and with the scripting API as plinth:
  await plinth.run("node.add", { name: "Marker" })
Up and Down go through earlier lines. Shift+Enter begins a new line.`;

/** `tree = 1` and `cat(x)` are JavaScript. */
const WORD = /^(help|clear|tree|cat)(?:\s+(?!=)(.+))?$/;

/** What the prompt does with a line. Its variables last as long as the page. */
class PromptSession {
  private readonly variables: Record<string, unknown>;

  constructor(private readonly editor: Editor) {
    this.variables = Object.assign(Object.create(null), { plinth: createBrowserScriptingApi(editor) });
  }

  /** Prints the line, and then its result or its error. */
  async submit(line: string): Promise<void> {
    const { log } = this.editor;
    log.transcribe("input", line);
    try {
      const answer = await this.answer(line.trim());
      if (answer !== undefined) log.transcribe("output", answer);
    } catch (error) {
      const isTypo = error instanceof SyntaxError || error instanceof ReferenceError;
      log.transcribeFailure(isTypo ? new UserError(`${error.name}: ${messageOf(error)}`) : error);
    }
  }

  private async answer(line: string): Promise<string | undefined> {
    const [, word, rest] = WORD.exec(line) ?? [];
    const target = rest?.replace(/^(["'])(.*)\1$/, "$2");
    if (word === undefined) {
      const { evaluate } = await import("./evaluate.ts");
      return formatValue(await evaluate(line, this.variables));
    }
    if (word === "help") return HELP;
    if (word === "cat" && target === undefined)
      throw new UserError("cat needs a file's path, or a node's id or path.");
    return (await this.editor.run(`console.${word}`, { target })) as string | undefined;
  }
}

export const promptSession = defineService((editor) => new PromptSession(editor));
