import {
  type AssetReference,
  decodeText,
  isObject,
  type JsonObject,
  parseJsonKeepingAll,
} from "../document/index.ts";
import { type Registry, takingTurns, UserError } from "../plugin/index.ts";
import { FileConflictError, type FileEntry, type FileSystem } from "./file-system.ts";
import { holdsOwnId, newIdFor, ownerOfSidecar, readIdIn, readJsonObject, sidecarText } from "./identity.ts";
import { hasSuffix, normalisePath, SCENE_SUFFIX, SIDECAR_SUFFIX } from "./paths.ts";
import { spellingIn } from "./spellings.ts";

/** The stable ids of a project's files, and where each reference leads. */
export class AssetIds {
  /** By the path of the file that holds the id, which may be a sidecar. */
  private readonly known = new Map<
    string,
    { readonly stamp: string; readonly id: Promise<string | undefined> }
  >();
  /** Ids that a scene may already use, but whose sidecars are not on disk yet. */
  private readonly unwritten = new Map<string, string>();
  /** Sidecars that were written since the last listing. */
  private readonly written = new Set<string>();
  private readonly inTurn = takingTurns();

  constructor(
    private readonly registry: Registry,
    private readonly files: FileSystem,
    private readonly listing: () => ReadonlyMap<string, FileEntry>,
  ) {}

  /** Where a reference leads now, or undefined if the file is gone. */
  async resolve(reference: AssetReference): Promise<string | undefined> {
    const hint =
      reference.path === undefined ? undefined : spellingIn(this.listing(), normalisePath(reference.path));
    const hinted = hint !== undefined && this.listing().has(hint) ? hint : undefined;
    const { asset } = reference;
    if (asset === undefined) return hinted;
    if (hinted !== undefined && (await this.idOf(hinted)) === asset) return hinted;
    const found = (await this.holdersOf([asset])).get(asset)?.[0];
    return found ?? hinted ?? (await this.findByContent(asset));
  }

  /** The files that have each of these ids. There is more than one after a file was copied with its id. */
  async holdersOf(ids: Iterable<string>): Promise<Map<string, string[]>> {
    const holders = new Map(Array.from(ids, (id): [string, string[]] => [id, []]));
    const listing = this.listing();
    // An id that Plinth made says what kind of file holds it, which spares reading every scene.
    const mayBeIn = (prefix: string): boolean =>
      [...holders.keys()].some((id) => id.startsWith(prefix) || !/^(ast|scn|res)_/.test(id));
    const [scenes, resources] = [mayBeIn("scn_"), mayBeIn("res_")];
    const couldHold = (path: string): boolean =>
      listing.has(path + SIDECAR_SUFFIX) ||
      this.unwritten.has(path) ||
      (hasSuffix(path, SCENE_SUFFIX) ? scenes : resources && holdsOwnId(this.registry, path));
    const candidates = holders.size > 0 ? [...listing.keys()].filter(couldHold) : [];
    const found = await Promise.all(candidates.map((path) => this.idOf(path)));
    for (const [index, path] of candidates.entries()) holders.get(found[index] ?? "")?.push(path);
    return holders;
  }

  /** Undefined for a file that has no id yet. */
  async idOf(path: string): Promise<string | undefined> {
    const own = holdsOwnId(this.registry, path) ? await this.idIn(path) : undefined;
    return own ?? this.unwritten.get(path) ?? this.idIn(path + SIDECAR_SUFFIX);
  }

  /** A reference to a file, which gets an id if it has none. The sidecar is written by `writeSidecars`. */
  async referTo(path: string): Promise<AssetReference> {
    const asset = (await this.idOf(path)) ?? this.unwritten.get(path);
    if (asset !== undefined) return { asset, path };
    // A sidecar that can't be read is someone's data: leave it alone, and rely on the path.
    if (this.listing().has(path + SIDECAR_SUFFIX)) return { path };
    const fresh = newIdFor(this.registry, path + SIDECAR_SUFFIX);
    this.unwritten.set(path, fresh);
    return { asset: fresh, path };
  }

  /** Writes the sidecars of new ids. One that fails stays due, so the next save tries again. */
  writeSidecars(): Promise<void> {
    return this.inTurn(async () => {
      for (const [path, id] of [...this.unwritten]) {
        try {
          await this.write(path, { id, ...(await this.fingerprintOf(path)) }, "absent");
        } catch (error) {
          // Someone else gave the file an id meanwhile. Theirs stands, and our references still have the path.
          if (!(error instanceof FileConflictError)) throw error;
        }
        this.unwritten.delete(path);
      }
    });
  }

  /** Changes a file's sidecar, making it first if need be. All else in it is kept. */
  async updateSidecar(path: string, change: (content: JsonObject) => JsonObject): Promise<void> {
    await this.writeSidecars();
    await this.inTurn(async () => {
      const name = path + SIDECAR_SUFFIX;
      const file = await this.files.read(name);
      const content = file
        ? parseJsonKeepingAll(decodeText(file.bytes, name), name).value
        : { id: newIdFor(this.registry, name) };
      if (!isObject(content)) throw new UserError(`${name} must hold one JSON object.`);
      const changed = change({ ...content, ...(await this.fingerprintOf(path)) });
      if (JSON.stringify(changed) !== JSON.stringify(content))
        await this.write(path, changed, file ?? "absent");
    });
  }

  /** The file that left a sidecar behind: one with no sidecar that has the content, or else the name, that it had. */
  async findLeaver(sidecar: string, { byName = true } = {}): Promise<string | undefined> {
    const listing = this.listing();
    const { size, hash } = (await readJsonObject(this.files, sidecar)) ?? {};
    const name = `/${ownerOfSidecar(sidecar)?.split("/").pop()}`;
    const free = [...listing.values()].filter(
      ({ path }) => !ownerOfSidecar(path) && !listing.has(path + SIDECAR_SUFFIX),
    );
    const alike: string[] = [];
    for (const { path } of free.filter((entry) => entry.size === size)) {
      if ((await this.files.read(path))?.version === hash) alike.push(path);
    }
    const named = (alike.length > 0 ? alike : free.map(({ path }) => path)).filter((path) =>
      `/${path}`.endsWith(name),
    );
    // Of several with the same content any will do, but a name alone has to be the only one of its kind.
    return alike.length > 0 ? (named[0] ?? alike[0]) : byName && named.length === 1 ? named[0] : undefined;
  }

  /** Sidecars whose file is not beside them. */
  get strandedSidecars(): string[] {
    const listing = this.listing();
    return [...listing.keys()].filter((path) => !listing.has(ownerOfSidecar(path) ?? path));
  }

  private async findByContent(id: string): Promise<string | undefined> {
    for (const sidecar of this.strandedSidecars)
      if ((await this.idIn(sidecar)) === id) return this.findLeaver(sidecar);
    return undefined;
  }

  /** By which a file that was moved without its sidecar is known again. */
  private async fingerprintOf(path: string): Promise<JsonObject> {
    const file = await this.files.read(path);
    return file ? { size: file.bytes.length, hash: file.version } : {};
  }

  private async write(
    path: string,
    content: JsonObject,
    expect: Parameters<FileSystem["write"]>[2],
  ): Promise<void> {
    const sidecar = path + SIDECAR_SUFFIX;
    await this.files.write(sidecar, sidecarText(content), expect);
    this.known.delete(sidecar);
    this.written.add(sidecar);
  }

  private async idIn(path: string): Promise<string | undefined> {
    const entry = this.listing().get(path);
    if (entry) this.written.delete(path);
    else if (!this.written.has(path)) return undefined;
    const stamp = `${entry?.size}:${entry?.modified}`;
    const known = this.known.get(path);
    if (known?.stamp === stamp) return known.id;
    const id = readIdIn(this.files, path);
    this.known.set(path, { stamp, id });
    return id;
  }
}
