import {
  decodeText,
  findConflictMarker,
  lineAt,
  own,
  type ResourceRecord,
  readResourceFile,
} from "../../document/index.ts";
import { messageOf, type Registry, UserError } from "../../plugin/index.ts";
import { type FileSystem, folderOf, joinPath, refuseLfsPointer } from "../../project/index.ts";
import { keysOf } from "../blackboards/schema.ts";
import { type Use, usesInCss, usesInHtml } from "./markup.ts";

export interface DocumentProblem {
  readonly severity: "error" | "warning";
  readonly message: string;
  /** The document, or a style sheet of it. */
  readonly path: string;
  readonly line: number;
}

/** A document with all that it shows, so that its frame has nothing to fetch. */
export interface InterfaceDocument {
  readonly path: string;
  readonly html: string;
  /** By path. */
  readonly sheets: ReadonlyMap<string, string>;
  /** Its images and fonts, by path. */
  readonly media: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
  readonly board: { readonly path: string; readonly record: ResourceRecord } | undefined;
  readonly problems: readonly DocumentProblem[];
}

/** Such an address needs no file. */
export const isSelfContained = (address: string): boolean => /^(data:|#|$)/i.test(address);

/** The project's file that an address means: from the file that it is in, or with a slash first, from the root. */
export function pathOf(address: string, from: string): string {
  if (/^([a-z][\w+.-]+:|[\\/]{2})/i.test(address))
    throw new UserError(`${address} is not in the project, and an interface can't reach the network.`);
  const plain = address.replace(/[?#].*/s, "").replaceAll(/(%[\da-f]{2})+/gi, (escaped) => {
    const bytes = Uint8Array.from(escaped.split("%").slice(1), (pair) => Number.parseInt(pair, 16));
    return new TextDecoder().decode(bytes);
  });
  return /^[\\/]/.test(plain) ? joinPath("", plain.slice(1)) : joinPath(folderOf(from), plain);
}

class DocumentReader {
  readonly sheets = new Map<string, string>();
  readonly media = new Map<string, Uint8Array<ArrayBuffer>>();
  readonly problems: DocumentProblem[] = [];
  board: InterfaceDocument["board"];
  private namesBoard = false;

  constructor(
    private readonly registry: Registry,
    private readonly files: Pick<FileSystem, "read">,
  ) {}

  async follow(path: string, text: string, uses: readonly Use[]): Promise<void> {
    const conflict = findConflictMarker(text);
    if (conflict !== undefined) {
      const message = "It has git conflict markers. Resolve the conflict.";
      this.problems.push({ severity: "error", message, path, line: lineAt(text, conflict) });
    }
    // The keys go last, when the blackboard is known.
    for (const use of uses.toSorted((a, b) => Number(a.kind === "key") - Number(b.kind === "key"))) {
      try {
        await this.take(use, path);
      } catch (error) {
        const severity = use.kind === "key" || use.kind === "script" ? "warning" : "error";
        const line = lineAt(text, use.offset);
        this.problems.push({ severity, message: messageOf(error), path, line });
      }
    }
  }

  private async take({ kind, name }: Use, from: string): Promise<void> {
    if (kind === "script")
      throw new UserError(
        `${name} never runs in an interface. Give a button a data-signal for a script to hear.`,
      );
    if (kind === "key") return this.checkKey(name);
    if (isSelfContained(name)) return;
    if (kind === "board" && this.namesBoard) throw new UserError("A document can name only one blackboard.");
    this.namesBoard ||= kind === "board";
    const path = pathOf(name, from);
    if ((kind === "sheet" && this.sheets.has(path)) || (kind === "picture" && this.media.has(path))) return;
    const bytes = (await this.files.read(path))?.bytes;
    if (!bytes) throw new UserError(`${path} is missing.`);
    refuseLfsPointer(path, bytes);
    if (kind === "picture") this.media.set(path, bytes);
    else if (kind === "board") this.takeBoard(path, decodeText(bytes, path));
    else {
      const css = decodeText(bytes, path);
      this.sheets.set(path, css);
      await this.follow(path, css, usesInCss(css));
    }
  }

  private takeBoard(path: string, text: string): void {
    const { main } = readResourceFile(this.registry, text, path);
    if (!keysOf(main)) throw new UserError(`${path} is not a blackboard.`);
    this.board = { path, record: main };
  }

  private checkKey(name: string): void {
    const keys = keysOf(this.board?.record);
    if (!this.namesBoard)
      throw new UserError(`It shows "${name}", and names no blackboard. Choose one above its preview.`);
    if (keys && !own(keys, name))
      throw new UserError(
        `${this.board?.path} has no key "${name}". It has ${Object.keys(keys).join(", ") || "none"}.`,
      );
  }
}

/** What is missing is listed in `problems`, and the rest still shows. */
export async function readDocument(
  path: string,
  html: string,
  files: Pick<FileSystem, "read">,
  registry: Registry,
): Promise<InterfaceDocument> {
  const reader = new DocumentReader(registry, files);
  await reader.follow(path, html, usesInHtml(html));
  const { sheets, media, board, problems } = reader;
  return { path, html, sheets, media, board, problems };
}
