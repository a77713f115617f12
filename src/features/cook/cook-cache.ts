import { isObject } from "../../document/index.ts";
import {
  type FileContent,
  hideLocalFolderFromGit,
  LOCAL_FOLDER,
  readJsonObject,
} from "../../project/index.ts";
import type { Cooked, Outcome } from "./cook-file.ts";
import { hashOf, packageOf } from "./package-name.ts";
import type { Oracle } from "./questions.ts";

const FOLDER = `${LOCAL_FOLDER}/cooked`;
const INDEX = `${FOLDER}/index.json`;

/** By the source's path, so that a new version takes the old one's place and the folder does not grow. */
async function storeOf(path: string): Promise<string> {
  return `${FOLDER}/${await hashOf(path)}.bin`;
}

/** What earlier builds cooked. It only saves time, so whatever is wrong with it is passed over. */
export class CookCache {
  private readonly fresh = new Map<string, Cooked>();

  private constructor(
    private readonly oracle: Oracle,
    private readonly salt: string,
    private readonly outcomes: Map<string, Outcome>,
  ) {}

  /** Nothing is reused from a build with another `toolchain`. */
  static async open(oracle: Oracle, toolchain: string): Promise<CookCache> {
    const salt = await hashOf(toolchain);
    const index = await readJsonObject(oracle.project.files, INDEX);
    const isWhole =
      index?.salt === salt && index.hash === (await hashOf(JSON.stringify(index.outcomes ?? "")));
    const outcomes = isWhole && isObject(index.outcomes) ? Object.entries(index.outcomes) : [];
    return new CookCache(oracle, salt, new Map(outcomes as [string, never][]));
  }

  async find(path: string, file: FileContent): Promise<Cooked | undefined> {
    const outcome = this.outcomes.get(path);
    if (!outcome?.asked) return undefined;
    for (const [question, answer] of outcome.asked) {
      const isOwn = question[0] === "version" && question[1] === path;
      if (answer !== (isOwn ? file.version : await this.oracle.ask(question))) return undefined;
    }
    if (outcome.isCopy) return { outcome, bytes: file.bytes };
    const bytes = (await this.oracle.project.files.read(await storeOf(path)))?.bytes;
    const { file: name } = outcome.package;
    return bytes && (await packageOf(bytes, name)).file === name ? { outcome, bytes } : undefined;
  }

  keep(path: string, cooked: Cooked): void {
    this.fresh.set(path, cooked);
    this.outcomes.set(path, cooked.outcome);
  }

  /** A project that can't be written to can still be built. */
  async save(): Promise<void> {
    if (this.fresh.size > 0) await this.write().catch(() => undefined);
  }

  private async write(): Promise<void> {
    const { files, listing } = this.oracle.project;
    await hideLocalFolderFromGit(files);
    for (const [path, { outcome, bytes }] of this.fresh) {
      if (outcome.asked && !outcome.isCopy) await files.write(await storeOf(path), bytes, "any");
    }
    const outcomes = Object.fromEntries([...this.outcomes].filter(([path]) => listing.value.has(path)));
    const index = { salt: this.salt, hash: await hashOf(JSON.stringify(outcomes)), outcomes };
    await files.write(INDEX, new TextEncoder().encode(JSON.stringify(index)), "any");
  }
}
