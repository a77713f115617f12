import { UserError } from "../plugin/index.ts";
import {
  type Expectation,
  FileConflictError,
  type FileContent,
  type FileEntry,
  type FileSystem,
  meetsExpectation,
} from "./file-system.ts";

/** A project that lives in memory. */
export class MemoryFileSystem implements FileSystem {
  private readonly files = new Map<string, FileContent & { modified: number }>();
  private writes = 0;

  constructor(files: Readonly<Record<string, string | Uint8Array>> = {}) {
    for (const [path, content] of Object.entries(files)) this.put(path, content);
  }

  put(path: string, content: string | Uint8Array): void {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
    let hash: string | undefined;
    this.files.set(path, {
      bytes,
      modified: ++this.writes,
      // Most who read never ask, and a model may be large.
      get version() {
        hash ??= `${bytes.length}-${bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0}`;
        return hash;
      },
    });
  }

  delete(path: string): void {
    this.files.delete(path);
  }

  text(path: string): string | undefined {
    const file = this.files.get(path);
    return file && new TextDecoder().decode(file.bytes);
  }

  async list(): Promise<FileEntry[]> {
    return Array.from(this.files, ([path, { bytes, modified }]) => ({ path, size: bytes.length, modified }));
  }

  async read(path: string): Promise<FileContent | undefined> {
    return this.files.get(path);
  }

  async write(path: string, bytes: Uint8Array, expect: Expectation): Promise<string> {
    if (!meetsExpectation(this.files.get(path)?.version, expect)) throw new FileConflictError(path, expect);
    this.put(path, bytes);
    return (this.files.get(path) as FileContent).version;
  }

  async move(from: string, to: string): Promise<void> {
    const file = this.files.get(from);
    if (!file) throw new UserError(`${from} does not exist.`);
    if (this.files.has(to)) throw new FileConflictError(to, "absent");
    this.files.delete(from);
    this.files.set(to, file);
  }
}
