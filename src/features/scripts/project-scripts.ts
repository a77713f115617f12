import { componentTypes, resourceTypes } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell, Signal, takingTurns } from "../../plugin/index.ts";
import {
  declareScripts,
  describeReport,
  Fault,
  isDataType,
  type Report,
  type ScriptBundle,
  type ScriptDescription,
} from "../../simulation/index.ts";

export const SCRIPTS_FOLDER = "scripts";
const PLUGIN_ID = "<scripts>";

/** The last version of a script that loaded. */
interface Version extends ScriptDescription {
  readonly bundle: ScriptBundle;
}

/** Keeps the registry in step with the project's scripts. Their code never runs here: a world says what they declare. */
class ProjectScripts {
  /** By script file, why its latest source is not what runs. */
  readonly failures = new Cell<ReadonlyMap<string, Report>>(new Map());
  /** Fires before other code takes the place of what there was. */
  readonly reloading = new Signal();
  readonly reloaded = new Signal();
  private good = new Map<string, Version>();
  private lastBuild = "";
  private inputs: readonly string[] = [];
  private readonly inTurn = takingTurns();

  constructor(private readonly editor: Editor) {}

  get all(): readonly ScriptDescription[] {
    return [...this.good.values()];
  }

  /** The code to run, in which a broken script has its last good version. */
  get bundles(): ScriptBundle[] {
    const versions = [...this.good.values()];
    return [...new Set(versions.map(({ bundle }) => bundle))].map((bundle) => ({
      ...bundle,
      paths: versions.filter((version) => version.bundle === bundle).map(({ path }) => path),
    }));
  }

  /** Why a script that has no good version at all could not be loaded. */
  get blocker(): Report | undefined {
    return [...this.failures.value].find(([path]) => !this.good.has(path))?.[1];
  }

  dependsOn(paths: readonly string[]): boolean {
    const matters = (path: string): boolean =>
      path === "" || `${path}/`.startsWith(`${SCRIPTS_FOLDER}/`) || this.inputs.includes(path);
    return this.failures.value.size > 0 || paths.some(matters);
  }

  sync(): Promise<void> {
    return this.editor.project.work.run("Loading scripts", () => this.inTurn(() => this.update()));
  }

  private async update(): Promise<void> {
    const build = await this.editor.host.code?.scripts?.();
    const text = JSON.stringify([build?.bundle, build?.errors]);
    if (!build || text === this.lastBuild) return;
    [this.lastBuild, this.inputs] = [text, build.inputs];
    const failures = new Map(Object.entries(build.errors));
    const loaded = build.bundle ? await this.describe(build.bundle, failures) : [];
    const kept = [...this.good.values()].filter(
      ({ path, schema }) => failures.has(path) && !loaded.some((other) => other.schema.name === schema.name),
    );
    this.register([...kept, ...loaded], failures);
    this.report(failures);
  }

  /** A file whose top level never ends takes the world with it, and the rest are tried again without it. */
  private async describe(bundle: ScriptBundle, failures: Map<string, Report>): Promise<Version[]> {
    const { host, project } = this.editor;
    const paths = bundle.paths.filter((path) => !failures.has(path));
    const link = paths.length > 0 ? host.worlds?.open(project.files) : undefined;
    if (!link) return [];
    try {
      const described = await link.describe([{ ...bundle, paths }]);
      for (const [path, report] of described.failures) failures.set(path, report);
      return described.scripts.map((script) => ({ ...script, bundle }));
    } catch (error) {
      if (!(error instanceof Fault) || !paths.includes(error.report.path ?? "")) throw error;
      failures.set(error.report.path as string, error.report);
      this.report(new Map([...this.failures.value, ...failures]));
    } finally {
      link.end();
    }
    return this.describe(bundle, failures);
  }

  private register(versions: readonly Version[], failures: Map<string, Report>): void {
    const { registry } = this.editor;
    if (
      versions.length === this.good.size &&
      versions.every((version) => this.good.get(version.path) === version)
    )
      return;
    this.reloading.emit();
    registry.deactivate(PLUGIN_ID);
    const allowed = versions.filter(({ path, schema }) => {
      const [point, noun] = isDataType(schema)
        ? [resourceTypes, "resource type"]
        : [componentTypes, "component"];
      const isTaken = !registry.isFreeForProject(point, schema.name);
      if (isTaken)
        failures.set(path, {
          path,
          message: `There is already a ${noun} named ${schema.name}. Give this one another name.`,
        });
      return !isTaken;
    });
    this.good = new Map(allowed.map((version) => [version.path, version]));
    const schemas = allowed.map(({ schema }) => ({
      icon: isDataType(schema) ? "file" : "script",
      ...schema,
    }));
    registry.activate({
      id: PLUGIN_ID,
      fromProject: true,
      activate: (context) => declareScripts(context, schemas),
    });
    this.reloaded.emit();
    this.editor.viewport.requestFrame();
  }

  private report(failures: ReadonlyMap<string, Report>): void {
    for (const [path, report] of failures) {
      const before = this.failures.value.get(path);
      if (before && describeReport(before) === describeReport(report)) continue;
      const problem = describeReport(report);
      const kept = `${problem.replace(/\.$/, "")}. Its last good version is in use.`;
      this.editor.log.error(this.good.has(path) ? kept : problem, report);
    }
    this.failures.set(failures);
  }
}

export const projectScripts = defineService((editor) => new ProjectScripts(editor));
