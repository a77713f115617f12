import { FORMAT_VERSION, isObject, own } from "../../document/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import {
  type CookedPackage,
  type CookedRegistry,
  type FileContent,
  type FileEntry,
  type FileSystem,
  MANIFEST_FILE,
  ownerOfSidecar,
  SIDECAR_SUFFIX,
} from "../../project/index.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** Browsers fail requests outright once a page has some thousand waiting. */
const MOST_REQUESTS = 16;

async function request(url: URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: unknown) => {
    throw new UserError(`${url} could not be fetched: ${messageOf(error)}`, { cause: error });
  });
  if (response.ok) return response;
  throw new UserError(`${url} could not be fetched: the server says ${response.status}.`);
}

export async function fetchRegistry(url: URL): Promise<CookedRegistry> {
  // It is the one file whose name does not change with its content.
  const content: unknown = await (await request(url, { cache: "no-cache" })).json().catch(() => undefined);
  if (!isObject(content) || !isObject(content.assets))
    throw new UserError(`${url} is no cooked level. Give the folder that "plinth cook" wrote.`);
  if (content.plinth !== FORMAT_VERSION)
    throw new UserError(`${url} was cooked by another version of Plinth. Cook it again with this one.`);
  return content as unknown as CookedRegistry;
}

function jsonFile(content: object): FileContent {
  const version = JSON.stringify(content);
  return { bytes: new TextEncoder().encode(version), version };
}

/** Stands for a time of change, so that the project sees which files a new registry has changed. */
function stampOf(text: string): number {
  return Array.from(text).reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2 ** 47, 0);
}

/** A cooked game, seen as the project that it came from. */
export class CookedFiles implements FileSystem {
  private readonly downloads = new Map<string, Promise<Bytes>>();

  constructor(
    private readonly url: URL,
    private current: CookedRegistry,
  ) {}

  get registry(): CookedRegistry {
    return this.current;
  }

  /** Packages that both registries have are not fetched again. */
  follow(registry: CookedRegistry): void {
    const kept = new Set(Object.values(registry.assets).map(({ file }) => file));
    for (const file of this.downloads.keys()) if (!kept.has(file)) this.downloads.delete(file);
    this.current = registry;
  }

  urlOf({ file }: CookedPackage): URL {
    return new URL(file, this.url);
  }

  /** Fetches an asset and all that it needs, side by side, where loading would find them one depth at a time. */
  async preload(path: string, onProgress?: (loaded: number, total: number) => void): Promise<void> {
    const { assets } = this.current;
    const paths = new Set([path]);
    for (const one of paths) for (const needed of own(assets, one)?.needs ?? []) paths.add(needed);
    const wanted = [...paths].flatMap((one) => own(assets, one) ?? []);
    const queue = [...new Map(wanted.map((asset) => [asset.file, asset])).values()].filter(
      ({ file }) => !this.downloads.has(file),
    );
    const total = queue.reduce((sum, { size }) => sum + size, 0);
    let loaded = 0;
    const count = (bytes: number): void => {
      loaded += bytes;
      onProgress?.(loaded, total);
    };
    const work = async (): Promise<void> => {
      for (let next = queue.shift(); next; next = queue.shift()) await this.download(next, count);
    };
    await Promise.all(Array.from({ length: MOST_REQUESTS }, work));
  }

  async list(): Promise<FileEntry[]> {
    const entry = (path: string, version: string): FileEntry => ({
      path,
      size: 0,
      modified: stampOf(version),
    });
    const assets = Object.entries(this.current.assets).flatMap(([path, { file, sidecar }]) => [
      entry(path, file),
      ...(sidecar ? [entry(path + SIDECAR_SUFFIX, JSON.stringify(sidecar))] : []),
    ]);
    return [entry(MANIFEST_FILE, this.manifest().version), ...assets];
  }

  async read(path: string): Promise<FileContent | undefined> {
    if (path === MANIFEST_FILE) return this.manifest();
    const asset = own(this.current.assets, path);
    if (asset) return { bytes: await this.download(asset), version: asset.file };
    const sidecar = own(this.current.assets, ownerOfSidecar(path) ?? "")?.sidecar;
    return sidecar && jsonFile(sidecar);
  }

  write(): Promise<never> {
    return Promise.reject(new UserError("A game can't change its files."));
  }

  move(): Promise<never> {
    return this.write();
  }

  dispose(): void {
    this.downloads.clear();
  }

  private manifest(): FileContent {
    const { plinth, name, entry, input } = this.current;
    return jsonFile({ plinth, name, entry, input });
  }

  private download(wanted: CookedPackage, count?: (bytes: number) => void): Promise<Bytes> {
    const download = this.downloads.get(wanted.file) ?? this.fetch(wanted, count);
    this.downloads.set(wanted.file, download);
    download.catch(() => this.downloads.delete(wanted.file));
    return download;
  }

  private async fetch(wanted: CookedPackage, count?: (bytes: number) => void): Promise<Bytes> {
    const url = this.urlOf(wanted);
    const reader = (await request(url)).body?.getReader();
    const bytes = new Uint8Array(wanted.size);
    let length = 0;
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      if (length + part.value.length <= wanted.size) bytes.set(part.value, length);
      length += part.value.length;
      count?.(part.value.length);
    }
    // Many hosts answer for a missing file with their front page.
    if (length === wanted.size) return bytes;
    throw new UserError(
      `${url} has ${length} bytes, and should have ${wanted.size}. Upload the whole build again.`,
    );
  }
}
