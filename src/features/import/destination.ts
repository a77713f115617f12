import { fileNameOf, folderOf, joinPath, type Project, sameBytes, stemOf } from "../../project/index.ts";
import type { FileGroup } from "./file-group.ts";
import type { Bytes } from "./import-batch.ts";

function numbered(name: string, number: number): string {
  return number === 1 ? name : `${name}-${number}`;
}

/** Copies groups into a project's folder. It never overwrites, and uses a file that is already there. */
export class Destination {
  /** By lower case, since a project may be checked out on a disk that ignores case. */
  private readonly spellings = new Map<string, string>();

  constructor(
    private readonly project: Project,
    private readonly folder: string,
  ) {
    for (const path of project.listing.value.keys()) this.spellings.set(path.toLowerCase(), path);
  }

  /** Gives the path that the group's main file has in the project. */
  async store(group: FileGroup): Promise<string> {
    const place = await this.findPlace(group);
    const path = await this.findName(place(group.path), group.bytes);
    // Side files go first, so that a failure never leaves a model without them.
    for (const [side, bytes] of group.sideFiles) await this.write(place(side), bytes);
    await this.write(path, group.bytes);
    return path;
  }

  /** Side files can't be renamed, so if one of their names is taken, the whole group moves to another folder. */
  private async findPlace(group: FileGroup): Promise<(path: string) => string> {
    const [top = ""] = group.path.split("/");
    const inOneFolder = [group.path, ...group.sideFiles.keys()].every((path) => path.startsWith(`${top}/`));
    const decoys = [...(group.decoys ?? [])].filter(([path]) => !inOneFolder || path.startsWith(`${top}/`));
    const claims = [...group.sideFiles, ...decoys];
    for (let number = 1; ; number++) {
      const place = (path: string): string => {
        if (number === 1) return joinPath(this.folder, path);
        if (inOneFolder) return joinPath(this.folder, numbered(top, number) + path.slice(top.length));
        return joinPath(this.folder, `${numbered(stemOf(group.path), number)}/${path}`);
      };
      if (await this.allFit(claims.map(([path, bytes]) => [place(path), bytes]))) return place;
    }
  }

  private async findName(wanted: string, bytes: Bytes): Promise<string> {
    const stem = stemOf(wanted);
    const suffixes = fileNameOf(wanted).slice(stem.length);
    for (let number = 1; ; number++) {
      const path = joinPath(folderOf(wanted), numbered(stem, number) + suffixes);
      const spelled = this.spellings.get(path.toLowerCase()) ?? path;
      // In a folder that is spelled differently, the same file would not find these side files.
      const candidate = folderOf(spelled) === folderOf(path) ? spelled : path;
      if (await this.allFit([[candidate, bytes]])) return candidate;
    }
  }

  private async allFit(files: readonly (readonly [string, Bytes])[]): Promise<boolean> {
    for (const [path, bytes] of files) {
      const there = await this.project.files.read(this.spellings.get(path.toLowerCase()) ?? path);
      if (there && !sameBytes(there.bytes, bytes)) return false;
    }
    return true;
  }

  private async write(path: string, bytes: Bytes): Promise<void> {
    const { files } = this.project;
    const there = await files.read(path);
    if (!there || !sameBytes(there.bytes, bytes)) await files.write(path, bytes, "absent");
    this.spellings.set(path.toLowerCase(), path);
  }
}
