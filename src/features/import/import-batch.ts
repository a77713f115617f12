export type Bytes = Uint8Array<ArrayBuffer>;

/** A file that was given for import. */
export interface OfferedFile {
  /** What messages and results call it. */
  readonly source: string;
  /** Where it lies, as the names of its folders and then its own. */
  readonly location: readonly string[];
  /** How many names at the end of `location` it keeps in the project: 1 unless it came inside a folder. */
  readonly depth: number;
}

/** Files from anywhere: a drop on the page, or paths on a disk. */
export interface ImportBatch {
  readonly files: readonly OfferedFile[];
  /** Reads an offered file or one near it. Undefined if there is none. */
  read(location: readonly string[]): Promise<Bytes | undefined>;
  /** The names of the files and folders in a folder. None if there is no such folder. */
  namesIn(folder: readonly string[]): Promise<readonly string[]>;
}

export interface ImportReport {
  readonly imported: { readonly source: string; readonly path: string }[];
  /** One message for each file that was refused. */
  readonly errors: string[];
  readonly warnings: string[];
  /** Of no importable kind, and needed by no file that is. */
  readonly ignored: OfferedFile[];
  readonly cancelled: boolean;
}

/** Listings leave such files and folders out, and archives made on a Mac are full of them. */
export function isHiddenName(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || name === "__MACOSX";
}
