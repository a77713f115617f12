import { type AssetReference, assetKey } from "../../document/index.ts";
import { messageOf, Signal } from "../../plugin/index.ts";
import type { Project } from "../../project/index.ts";
import type { AssetSource, TemplateSource, TemplateState } from "../../scene/index.ts";

/**
 * Gives one picture's scene the project's files, and notes which. Models that no scene uses are let go
 * afterwards, or scrolling through a large kit would keep all of it in memory.
 */
export class BorrowedSources {
  readonly templates: TemplateSource;
  readonly assets: AssetSource;
  private readonly states = new Map<string, TemplateState>();
  private readonly changed = new Signal<string>();
  private readonly loads: Promise<void>[] = [];
  private readonly models: string[] = [];
  private readonly others = new Map<string, AssetReference>();

  constructor(private readonly project: Project) {
    this.templates = { stateOf: (reference) => this.stateOf(reference), onChange: this.changed.subscribe };
    this.assets = {
      onChange: (listener) => project.assets.onChange(listener),
      stateOf: (type, reference) => {
        this.others.set(assetKey(reference), reference);
        return project.assets.stateOf(type, reference);
      },
    };
  }

  async loaded(): Promise<void> {
    // The list grows as nested instances are found.
    for (const load of this.loads) await load;
    await this.project.work.settled();
  }

  async filesUsed(): Promise<string[]> {
    const { templates, ids } = this.project;
    const others = await Promise.all(
      [...this.others.values()].map(async (one) => (await ids.resolve(one)) ?? one.path ?? []),
    );
    return [...this.models.flatMap((path) => [path, ...templates.filesRead(path)]), ...others.flat()];
  }

  release(): void {
    for (const path of this.models) this.project.templates.release(path);
  }

  private stateOf(reference: AssetReference): TemplateState {
    const key = assetKey(reference);
    if (!this.states.has(key)) {
      this.states.set(key, { status: "loading" });
      this.loads.push(this.load(reference, key));
    }
    return this.states.get(key) as TemplateState;
  }

  private async load(reference: AssetReference, key: string): Promise<void> {
    try {
      const path = (await this.project.ids.resolve(reference)) ?? reference.path ?? "";
      this.models.push(path);
      this.states.set(key, {
        status: "ready",
        content: await this.project.templates.load(path, { saved: true }),
      });
    } catch (error) {
      this.states.set(key, { status: "failed", message: messageOf(error) });
    }
    this.changed.emit(key);
  }
}
