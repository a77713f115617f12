import { decodeText } from "../../document/index.ts";
import { takingTurns } from "../../plugin/index.ts";
import {
  FileConflictError,
  type FileSystem,
  hideLocalFolderFromGit,
  LOCAL_FOLDER,
} from "../../project/index.ts";
import type { ShaderText } from "./shader-text.ts";

/** Keeps a shader's text in a file for another program to edit, and takes in what that program saves. */
export class TextMirror {
  readonly path: string;
  /** The file as it was last seen, and the text that was on show then. Undefined while there is no file. */
  private known: { readonly version: string; readonly text: string } | undefined;
  private readonly inTurn = takingTurns();

  constructor(
    private readonly files: FileSystem,
    shaderPath: string,
    private readonly text: ShaderText,
  ) {
    this.path = `${LOCAL_FOLDER}/shaders/${shaderPath.replace(/\.json$/i, "")}.txt`;
  }

  get isInUse(): boolean {
    return this.known !== undefined;
  }

  /** The other program may still have the file open from before the page was reloaded. */
  resume(): Promise<void> {
    return this.inTurn(async () => {
      const file = await this.files.read(this.path);
      if (file) this.known = { version: file.version, text: this.text.value };
    });
  }

  async start(): Promise<void> {
    await hideLocalFolderFromGit(this.files);
    await this.exchange();
    await this.inTurn(() => this.write("any"));
  }

  /** Takes in a save, or else writes out what has changed here. */
  exchange(): Promise<void> {
    return this.inTurn(async () => {
      const { known, text } = this;
      const file = known && (await this.files.read(this.path));
      // Many programs empty or remove a file for a moment as they save it.
      if (!known || !file || file.bytes.length === 0) return;
      if (file.version === known.version) {
        if (text.value !== known.text) await this.write({ version: known.version });
        return;
      }
      this.known = { version: file.version, text: text.value };
      text.type(decodeText(file.bytes, this.path).replace(/\r\n?/g, "\n"));
      text.apply();
      this.known = { version: file.version, text: text.value };
    });
  }

  private async write(expect: Parameters<FileSystem["write"]>[2]): Promise<void> {
    const text = this.text.value;
    try {
      this.known = {
        text,
        version: await this.files.write(this.path, new TextEncoder().encode(text), expect),
      };
    } catch (error) {
      // The other program has just saved, and the next exchange takes that in.
      if (!(error instanceof FileConflictError)) throw error;
    }
  }
}
