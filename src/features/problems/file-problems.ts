import { type AssetReference, assetKey, jsonEqual } from "../../document/index.ts";
import type { Editor, FileProblem } from "../../editor/index.ts";
import { messageOf, Signal } from "../../plugin/index.ts";
import { assetLoaders, fileNameOf } from "../../project/index.ts";
import { BLOCK } from "../../scene/index.ts";

interface Entry {
  readonly reference: AssetReference;
  readonly type: string | undefined;
  problem?: FileProblem | undefined;
  latest?: Promise<unknown>;
}

/** What is wrong with each file that is referred to. It answers at once, and says when it knows better. */
export class FileProblems {
  /** Gives the `assetKey` of the reference. */
  readonly changed = new Signal<string>();
  private readonly entries = new Map<string, Entry>();
  private readonly pending = new Set<Promise<unknown>>();

  constructor(private readonly editor: Editor) {}

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  async settled(): Promise<void> {
    while (this.isBusy) await Promise.all(this.pending);
  }

  of(reference: AssetReference, type: string | undefined): FileProblem | undefined {
    const key = `${type}|${assetKey(reference)}`;
    const known = this.entries.get(key);
    if (known) return known.problem;
    const entry = { reference, type };
    this.entries.set(key, entry);
    this.update(entry);
    return undefined;
  }

  recheck(): void {
    for (const entry of this.entries.values()) this.update(entry);
  }

  private update(entry: Entry): void {
    const work = this.examine(entry)
      .catch((error: unknown) => ({ message: messageOf(error) }))
      .then((problem) => {
        this.pending.delete(work);
        if (entry.latest !== work || jsonEqual(problem, entry.problem)) return;
        entry.problem = problem;
        this.changed.emit(assetKey(entry.reference));
      });
    entry.latest = work;
    this.pending.add(work);
  }

  private async examine({ reference, type }: Entry): Promise<FileProblem | undefined> {
    const { project, registry } = this.editor;
    if (type === BLOCK.name) return project.blocks.load(reference.asset ?? "").then(() => undefined);
    const path = await project.ids.resolve(reference);
    if (path === undefined) {
      const name = reference.path ?? `The asset "${reference.asset}"`;
      const namesakes = [...project.listing.value.keys()].filter(
        (other) => fileNameOf(other) === fileNameOf(name),
      );
      return { message: `${name} is missing.`, namesake: namesakes.length === 1 ? namesakes[0] : undefined };
    }
    const loader = registry.all(assetLoaders).find((candidate) => candidate.type.name === type);
    if (loader) await project.assets.load(loader.type, path);
    return undefined;
  }
}
