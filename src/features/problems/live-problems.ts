import { componentTypes, jsonEqual, resourceTypes } from "../../document/index.ts";
import { checks, defineService, type Editor, type SceneTab } from "../../editor/index.ts";
import { Cell, type Dispose, type ExtensionPoint, Signal } from "../../plugin/index.ts";
import { FileProblems } from "./file-problems.ts";
import { errorsFirst, type Problem } from "./problem.ts";
import { findProjectProblems } from "./project-problems.ts";
import { finish, SceneProblems } from "./scene-problems.ts";

const SLICE_MILLISECONDS = 4;
const PAUSE_MILLISECONDS = { betweenSlices: 8, afterEdit: 120, beforeLongScan: 1000 };
const LONG_SCAN = 5000;

/** The findings of the project and of the active scene, brought up to date in short slices between frames. */
class LiveProblems {
  readonly changed = new Signal();
  /** True while a scan is under way that takes long enough to notice. */
  readonly scanning = new Cell(false);
  private readonly files: FileProblems;
  private readonly byTab = new Map<SceneTab, SceneProblems>();
  private ofProject: readonly Problem[] = [];
  private projectIsStale = true;
  private watching: Dispose[] = [];
  private listed: readonly Problem[] | undefined;
  private shownVersion = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly editor: Editor) {
    const { project, registry, tabs } = editor;
    this.files = new FileProblems(editor);
    project.listing.subscribe(() => {
      this.files.recheck();
      this.outdateProject();
    });
    project.manifestChanged.subscribe(() => this.outdateProject());
    for (const point of [checks, componentTypes, resourceTypes] as ExtensionPoint<unknown>[]) {
      registry.onChange(point, () => {
        for (const problems of this.byTab.values()) problems.rescan();
        this.outdateProject();
      });
    }
    tabs.all.subscribe((open) => {
      for (const [tab, problems] of this.byTab)
        if (!open.includes(tab) && this.byTab.delete(tab)) problems.dispose();
    });
    tabs.active.subscribe(() => {
      this.announce();
      // The wait that is under way was chosen for another scene.
      clearTimeout(this.timer);
      this.timer = undefined;
      this.schedule();
    });
    this.schedule();
  }

  /** What has been found so far, errors first. */
  get all(): readonly Problem[] {
    this.listed ??= errorsFirst([...this.ofProject, ...this.ofScene.list()]);
    return this.listed;
  }

  countOf(severity: Problem["severity"]): number {
    const ofProject = this.ofProject.filter((problem) => problem.severity === severity);
    return ofProject.length + this.ofScene.counts[severity];
  }

  /** Finishes the checking that is due without pausing, and gives all findings. */
  async current(): Promise<readonly Problem[]> {
    await finish(this.ofScene, this.files, this.editor.project.work);
    this.publish();
    return this.all;
  }

  private get ofScene(): SceneProblems {
    const { tab } = this.editor;
    const known = this.byTab.get(tab);
    if (known) return known;
    const problems = new SceneProblems(tab.scene, this.files);
    problems.outdated.subscribe(() => this.schedule());
    this.byTab.set(tab, problems);
    return problems;
  }

  private outdateProject(): void {
    this.projectIsStale = true;
    this.schedule();
  }

  private schedule(pause?: number): void {
    if (this.timer !== undefined) return;
    const { afterEdit, beforeLongScan } = PAUSE_MILLISECONDS;
    const isLong = this.ofScene.backlog > LONG_SCAN;
    if (isLong) this.scanning.set(true);
    this.timer = setTimeout(() => this.work(), pause ?? (isLong ? beforeLongScan : afterEdit));
  }

  private work(): void {
    this.timer = undefined;
    // What a drag or a run passes through is not worth a finding, and its frames need the time.
    if (this.editor.tab.document.openTransaction || this.editor.running.value) {
      this.schedule(PAUSE_MILLISECONDS.afterEdit);
      return;
    }
    const end = performance.now() + SLICE_MILLISECONDS;
    let steps = 0;
    this.ofScene.step(() => ++steps % 16 !== 0 || performance.now() < end);
    this.publish();
    if (this.ofScene.backlog > 0) this.schedule(PAUSE_MILLISECONDS.betweenSlices);
  }

  private publish(): void {
    const before = this.ofProject;
    if (this.projectIsStale) this.checkProject();
    if (this.ofScene.backlog === 0) this.scanning.set(false);
    if (this.ofScene.version !== this.shownVersion || before !== this.ofProject) this.announce();
  }

  private checkProject(): void {
    this.projectIsStale = false;
    for (const stop of this.watching.splice(0)) stop();
    const problems = findProjectProblems(this.editor, (signal) => {
      this.watching.push(signal.subscribe(() => this.outdateProject()));
    });
    if (!jsonEqual(problems, this.ofProject)) this.ofProject = problems;
  }

  private announce(): void {
    this.shownVersion = this.ofScene.version;
    this.listed = undefined;
    this.changed.emit();
  }
}

export const liveProblems = defineService((editor) => new LiveProblems(editor));
