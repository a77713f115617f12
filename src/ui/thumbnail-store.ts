import { z } from "zod";
import { UserError } from "../plugin/index.ts";
import {
  type FileSystem,
  hideLocalFolderFromGit,
  LOCAL_FOLDER,
  readJsonObject,
  SIDECAR_SUFFIX,
} from "../project/index.ts";

export interface StoredThumbnail {
  readonly image: Blob;
  /** The other files that it was made from. */
  readonly used: readonly string[];
}

/** A line of this JSON starts each stored file, and the image follows it. */
const header = z.object({
  path: z.string(),
  type: z.string(),
  used: z.array(z.tuple([z.string(), z.string()])),
});
const LINE_FEED = 10;

/** Keeps pictures on disk by the content that they show, so that they outlast a reload, a move and a checkout. */
export class ThumbnailStore {
  constructor(private readonly files: FileSystem) {}

  async keyFor(maker: string, path: string): Promise<string> {
    const version = await this.versionOf(path);
    if (version === "") throw new UserError(`${path} is missing.`);
    const settings = (await readJsonObject(this.files, path + SIDECAR_SUFFIX))?.import;
    const text = new TextEncoder().encode(JSON.stringify([maker, version, settings]));
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", text), 0, 16);
    return `${LOCAL_FOLDER}/thumbnails/${Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  }

  /** Undefined if there is none, if it is damaged, or if any other file that it shows has changed. */
  async read(key: string, path: string): Promise<StoredThumbnail | undefined> {
    try {
      const { bytes } = (await this.files.read(key)) ?? { bytes: new Uint8Array() };
      const end = bytes.indexOf(LINE_FEED);
      const stored = header.parse(JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))));
      // The same model in another folder has other side files.
      if (stored.used.length > 0 && stored.path !== path) return undefined;
      for (const [used, version] of stored.used)
        if ((await this.versionOf(used)) !== version) return undefined;
      return {
        image: new Blob([bytes.subarray(end + 1)], { type: stored.type }),
        used: stored.used.map(([used]) => used),
      };
    } catch {
      return undefined;
    }
  }

  async write(key: string, path: string, { image, used }: StoredThumbnail): Promise<void> {
    const versions = await Promise.all(used.map(async (other) => [other, await this.versionOf(other)]));
    const content = new Blob([JSON.stringify({ path, type: image.type, used: versions }), "\n", image]);
    await hideLocalFolderFromGit(this.files);
    await this.files.write(key, new Uint8Array(await content.arrayBuffer()), "any");
  }

  private async versionOf(path: string): Promise<string> {
    return (await this.files.read(path))?.version ?? "";
  }
}
