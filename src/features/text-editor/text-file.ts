import { encodingByMark } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { Expectation, FileContent, FileSystem } from "../../project/index.ts";

const MOST_MEGABYTES = 16;
const MARK = "\uFEFF";

/** A text file as it was last read or written. It is written back with the encoding, line endings and the mark it had. */
export class TextFile {
  /** With plain line feeds. */
  readonly text: string;
  /** What a write expects to find. */
  version: string;
  private readonly encoding: string;
  private readonly mark: string;
  private readonly lineEnding: string;

  constructor(
    public path: string,
    { bytes, version }: FileContent,
  ) {
    if (bytes.length > MOST_MEGABYTES * 2 ** 20) {
      throw new UserError(`${path} is over ${MOST_MEGABYTES} MB. Open it in an external editor.`);
    }
    this.encoding = encodingByMark(bytes);
    const raw = decode(path, bytes, this.encoding);
    this.version = version;
    this.mark = raw.startsWith(MARK) ? MARK : "";
    this.lineEnding = /\r\n|\n/.exec(raw)?.[0] ?? "\n";
    this.text = raw.slice(this.mark.length).replaceAll(/\r\n?/g, "\n");
  }

  static async read(files: FileSystem, path: string): Promise<TextFile> {
    const content = await files.read(path);
    if (!content) throw new UserError(`${path} does not exist.`);
    return new TextFile(path, content);
  }

  /** Unless told otherwise, it refuses to replace a file that someone else has changed. */
  async write(files: FileSystem, text: string, expect: Expectation = this): Promise<TextFile> {
    const bytes = encode(this.mark + text.replaceAll("\n", this.lineEnding), this.encoding);
    return new TextFile(this.path, { bytes, version: await files.write(this.path, bytes, expect) });
  }
}

/** Strictly, since what was decoded by guesswork would be damaged on saving. */
function decode(path: string, bytes: Uint8Array, encoding: string): string {
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {
    // Falls through to the one message for all that is not text.
  }
  throw new UserError(`${path} is not UTF-8 text. Open it in an external editor.`);
}

function encode(text: string, encoding: string): Uint8Array<ArrayBuffer> {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++)
    view.setUint16(at * 2, text.charCodeAt(at), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}
