import { mkdir, readFile, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { decodeText, isObject, type JsonObject, parseJsonText } from "../../document/index.ts";
import { takingTurns, UserError } from "../../plugin/index.ts";
import { withJsonKeys } from "../../project/index.ts";
import { diskError, undefinedIfMissing, writeAtomically } from "../node/index.ts";

export function configFolder(): string {
  const { PLINTH_CONFIG_DIR, XDG_CONFIG_HOME, APPDATA } = process.env;
  if (PLINTH_CONFIG_DIR) return resolve(PLINTH_CONFIG_DIR);
  const base = process.platform === "win32" ? APPDATA : XDG_CONFIG_HOME;
  return join(base || join(homedir(), ".config"), "plinth");
}

/** A JSON object in the person's own configuration folder, which they may also edit by hand. */
export class UserFile {
  readonly path: string;
  private readonly inTurn = takingTurns();

  constructor(name: string) {
    this.path = join(configFolder(), name);
  }

  read(): Promise<JsonObject> {
    return this.inTurn(async () => this.parse(await this.text()));
  }

  /** Sets one key of the file as it is now. A file that can't be read is left as it is. */
  update(key: string, change: (current: JsonObject) => unknown): Promise<void> {
    return this.inTurn(async () => {
      const text = await this.text();
      const bytes = new TextEncoder().encode(withJsonKeys(text, { [key]: change(this.parse(text)) }));
      try {
        await mkdir(dirname(this.path), { recursive: true });
        // People link such files from a repository of their own.
        await writeAtomically(await realpath(this.path).catch(() => this.path), bytes, { name: this.path });
      } catch (error) {
        throw diskError("write", this.path, error);
      }
    });
  }

  private async text(): Promise<string> {
    try {
      const bytes = await readFile(this.path).catch(undefinedIfMissing);
      const text = bytes ? decodeText(bytes, this.path) : "";
      return text.trim() === "" ? "{}\n" : text;
    } catch (error) {
      throw diskError("read", this.path, error);
    }
  }

  private parse(text: string): JsonObject {
    const content = parseJsonText(text, this.path);
    if (isObject(content)) return content;
    throw new UserError(`${this.path} must hold one JSON object.`);
  }
}
