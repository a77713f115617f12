import {
  type AssetReference,
  decodeText,
  FORMAT_VERSION,
  isObject,
  parseJsonText,
  randomId,
} from "../document/index.ts";
import { FileConflictError, type FileSystem } from "./file-system.ts";
import { hasSuffix, normalisePath, SIDECAR_SUFFIX } from "./paths.ts";

/** The stable ids of foreign files, which live in a sidecar next to each file. */
export class AssetIds {
  private known = new Map<string, Promise<string | undefined>>();
  /** Ids that a scene may already use, but whose sidecars are not on disk yet. */
  private readonly unwritten = new Map<string, string>();

  constructor(
    private readonly files: FileSystem,
    private readonly listing: () => ReadonlyMap<string, unknown>,
  ) {}

  /** Call this when files may have changed on disk. */
  forget(): void {
    this.known = new Map();
  }

  /** Where a reference leads now, or undefined if the file is gone. */
  async resolve(reference: AssetReference): Promise<string | undefined> {
    const listing = this.listing();
    const hint = reference.path === undefined ? undefined : normalisePath(reference.path);
    const hinted = hint !== undefined && listing.has(hint) ? hint : undefined;
    if (reference.asset === undefined) return hinted;
    if (hinted !== undefined && (await this.idOf(hinted)) === reference.asset) return hinted;
    for (const sidecar of listing.keys()) {
      const path = sidecar.slice(0, -SIDECAR_SUFFIX.length);
      if (!hasSuffix(sidecar, SIDECAR_SUFFIX) || !listing.has(path)) continue;
      if ((await this.idOf(path)) === reference.asset) return path;
    }
    return hinted;
  }

  /** A reference to a file, which gets an id if it has none. The sidecar is written by `writeSidecars`. */
  async referTo(path: string): Promise<AssetReference> {
    const asset = (await this.idOf(path)) ?? this.unwritten.get(path);
    if (asset !== undefined) return { asset, path };
    // A sidecar that can't be read is someone's data: leave it alone, and rely on the path.
    if (this.listing().has(path + SIDECAR_SUFFIX)) return { path };
    const fresh = `ast_${randomId()}`;
    this.unwritten.set(path, fresh);
    return { asset: fresh, path };
  }

  /** Writes the sidecars of new ids. One that fails stays due, so the next save tries again. */
  async writeSidecars(): Promise<void> {
    for (const [path, id] of [...this.unwritten]) {
      const text = `${JSON.stringify({ plinth: FORMAT_VERSION, id }, null, 2)}\n`;
      try {
        await this.files.write(path + SIDECAR_SUFFIX, new TextEncoder().encode(text), "absent");
      } catch (error) {
        // Someone else gave the file an id meanwhile. Theirs stands, and our references still have the path.
        if (!(error instanceof FileConflictError)) throw error;
      }
      this.known.delete(path);
      this.unwritten.delete(path);
    }
  }

  /** Undefined for a file that has no id yet. */
  idOf(path: string): Promise<string | undefined> {
    const fresh = this.unwritten.get(path);
    if (fresh !== undefined) return Promise.resolve(fresh);
    const id = this.known.get(path) ?? this.readId(path + SIDECAR_SUFFIX);
    this.known.set(path, id);
    return id;
  }

  private async readId(sidecar: string): Promise<string | undefined> {
    try {
      const file = await this.files.read(sidecar);
      const content = file && parseJsonText(decodeText(file.bytes, sidecar), sidecar);
      return isObject(content) && typeof content.id === "string" ? content.id : undefined;
    } catch {
      // The path alone still finds the asset, so a damaged sidecar must not stop it from loading.
      return undefined;
    }
  }
}
