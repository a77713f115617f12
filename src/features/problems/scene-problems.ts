// An edit only notes which records it touched. They are checked later, with whatever asked about them, so that
// neither a drag nor opening a scene waits for a check, and no edit leads to a scan of the scene.
import {
  assetKey,
  type ChangeSet,
  jsonEqual,
  own,
  resourceKey,
  resourceTable,
} from "../../document/index.ts";
import { type Check, type CheckContext, checks, type Finding } from "../../editor/index.ts";
import { type Dispose, disposeAll, Signal } from "../../plugin/index.ts";
import type { Scene, SceneChange } from "../../scene/index.ts";
import type { FileProblems } from "./file-problems.ts";
import { failureOf, type Problem, requireFinding } from "./problem.ts";

/** A subject is a node's id, or a resource's id behind this mark, which no id can hold. */
const RESOURCE = "#";
const NOTHING: readonly Problem[] = [];

/** Who asked about what. An asker that no longer cares costs one needless check, and is then forgotten. */
class Askers {
  private readonly byKey = new Map<string, Set<string>>();

  add(key: string, subject: string): void {
    if (!this.byKey.get(key)?.add(subject)) this.byKey.set(key, new Set([subject]));
  }

  moveTo(key: string, stale: Set<string>): void {
    for (const subject of this.byKey.get(key) ?? []) stale.add(subject);
    this.byKey.delete(key);
  }
}

/** The findings of one scene. */
export class SceneProblems {
  /** Fires when there is new work for `step`. */
  readonly outdated = new Signal();
  readonly counts = { error: 0, warning: 0 };
  readonly dispose: Dispose;
  /** Rises whenever the findings change. */
  version = 0;
  private readonly found = new Map<string, readonly Problem[]>();
  private readonly edited = new Set<string>();
  private readonly stale = new Set<string>();
  private readonly askers = {
    node: new Askers(),
    resource: new Askers(),
    component: new Askers(),
    file: new Askers(),
    scene: new Askers(),
  };
  /** For each component that was asked about, how many nodes had it. */
  private readonly holderCounts = new Map<string, number>();
  private scan: Iterator<string> | undefined;
  private current = { subject: "", check: "", problems: [] as Problem[] };
  private readonly context: CheckContext;

  constructor(
    readonly scene: Scene,
    files: FileProblems,
  ) {
    this.context = this.createContext(files);
    this.scan = this.everySubject();
    this.dispose = disposeAll(
      scene.changed.subscribe((change) => change.isLive || this.noteNodes(change)),
      scene.document.changed.subscribe((changes) => this.noteResources(changes)),
      scene.assets.onChange((key) => this.noteFile(key)),
      files.changed.subscribe((key) => this.noteFile(key)),
    );
  }

  /** At most how many records wait to be checked. */
  get backlog(): number {
    return this.edited.size + this.stale.size + (this.scan ? this.scene.nodes.size + 1 : 0);
  }

  list(): Problem[] {
    return [...this.found.values()].flat();
  }

  /** For when the checks or the types have changed. What was found stays until it is looked at again. */
  rescan(): void {
    this.scan = this.everySubject();
    this.outdated.emit();
  }

  /** Works until nothing is left or `goOn` says to stop. */
  step(goOn: () => boolean): void {
    for (const id of this.edited) {
      this.edited.delete(id);
      this.spread(id);
      if (!goOn()) return;
    }
    for (const subject of this.stale) {
      this.stale.delete(subject);
      this.examine(subject);
      if (!goOn()) return;
    }
    while (this.scan && goOn()) {
      const next = this.scan.next();
      if (next.done) this.scan = undefined;
      else this.examine(next.value);
    }
  }

  private *everySubject(): Iterator<string> {
    yield* this.scene.nodes.keys();
    for (const id of this.scene.document.all(resourceTable).keys()) yield RESOURCE + id;
  }

  private noteNodes({ edited, removed, resources }: SceneChange): void {
    for (const key of resources) if (/[#|]/.test(key)) this.askers.resource.moveTo(key, this.stale);
    for (const node of edited) this.edited.add(node.id);
    for (const node of removed) this.edited.add(node.id);
    this.askers.scene.moveTo("", this.stale);
    this.outdated.emit();
  }

  private noteFile(key: string): void {
    this.askers.file.moveTo(key, this.stale);
    this.outdated.emit();
  }

  private noteResources(changes: ChangeSet): void {
    if (!changes.touches(resourceTable)) return;
    for (const { id, before, after } of changes.of(resourceTable)) {
      this.stale.add(RESOURCE + id);
      if (before?.type !== after?.type) this.askers.resource.moveTo(id, this.stale);
    }
    this.outdated.emit();
  }

  /** Marks an edited node as stale, with all that asked about it. */
  private spread(id: string): void {
    this.stale.add(id);
    this.askers.node.moveTo(id, this.stale);
    const components = this.scene.node(id)?.record.components;
    for (const [name, count] of this.holderCounts) {
      if (!own(components, name) && this.scene.withComponent(name).size === count) continue;
      this.holderCounts.delete(name);
      this.askers.component.moveTo(name, this.stale);
    }
  }

  private examine(subject: string): void {
    const { scene, context } = this;
    this.current = { subject, check: "", problems: [] };
    if (subject.startsWith(RESOURCE)) {
      const resource = scene.document.get(resourceTable, subject.slice(RESOURCE.length));
      if (resource) this.runChecks((check) => check.resource?.(resource, context));
    } else {
      const node = scene.node(subject);
      if (node) this.runChecks((check) => check.node?.(node, context));
    }
    if (!this.stale.has(subject)) this.store(subject, this.current.problems);
  }

  private runChecks(run: (check: Check) => void): void {
    for (const check of this.scene.registry.all(checks)) {
      this.current.check = check.id;
      try {
        run(check);
      } catch (error) {
        this.report(failureOf(error));
      }
    }
  }

  private report(finding: Finding): void {
    const { subject, check, problems } = this.current;
    const about = subject.startsWith(RESOURCE)
      ? { resource: subject.slice(RESOURCE.length) }
      : { node: subject };
    problems.push({ ...requireFinding(finding), ...about, check });
  }

  private store(subject: string, problems: readonly Problem[]): void {
    const before = this.found.get(subject) ?? NOTHING;
    if (before.length + problems.length === 0 || jsonEqual(before, problems)) return;
    for (const { severity } of before) this.counts[severity]--;
    for (const { severity } of problems) this.counts[severity]++;
    if (problems.length > 0) this.found.set(subject, problems);
    else this.found.delete(subject);
    this.version++;
  }

  private createContext(files: FileProblems): CheckContext {
    const { scene, askers, holderCounts } = this;
    const ask = (about: Askers, key: string): void => about.add(key, this.current.subject);
    return {
      scene,
      assets: {
        stateOf(type, reference) {
          ask(askers.file, assetKey(reference));
          return scene.assets.stateOf(type, reference);
        },
      },
      report: (finding) => this.report(finding),
      node(id) {
        ask(askers.node, id);
        return scene.node(id);
      },
      nodesWith(name) {
        ask(askers.component, name);
        const nodes = scene.withComponent(name);
        if (!holderCounts.has(name)) holderCounts.set(name, nodes.size);
        return nodes;
      },
      watchScene: () => ask(askers.scene, ""),
      checkAgain: () => void this.stale.add(this.current.subject),
      resourceType(id) {
        ask(askers.resource, id);
        const state = scene.resources.stateOf({ res: id });
        return state.status === "loading" ? null : scene.resources.get({ res: id })?.type;
      },
      resource(reference) {
        ask(askers.resource, resourceKey(reference));
        return scene.resources.get(reference);
      },
      fileProblem(reference, type) {
        ask(askers.file, assetKey(reference));
        return files.of(reference, type);
      },
    };
  }
}

/** Checks all that is left at once, and waits for the files that the checks ask about. */
export async function finish(
  problems: SceneProblems,
  files: FileProblems,
  loads: { settled(): Promise<void> },
): Promise<void> {
  do {
    await loads.settled();
    problems.step(() => true);
    await files.settled();
  } while (problems.backlog > 0);
}
