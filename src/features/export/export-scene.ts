import type { Editor, SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { gltfSceneWriters, type TaskControls } from "../../project/index.ts";
import { exportFindings } from "./export-findings.ts";
import { GltfBuilder } from "./gltf-builder.ts";
import { loadOutsideResources, loadResourceAssets } from "./outside-resources.ts";
import { type Preset, STANDARD } from "./presets.ts";
import { takeSnapshot } from "./scene-snapshot.ts";

export interface ExportedScene {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Whatever the file could not carry. */
  readonly warnings: readonly string[];
  /** False if something that the scene refers to is missing or broken. The file is valid all the same. */
  readonly complete: boolean;
}

const STEPS_BETWEEN_PAUSES = 4000;

/** Makes a GLB of a scene as it stands, saved or not, once its models have loaded. */
export async function exportScene(
  { registry, project }: Editor,
  tab: SceneTab,
  preset: Preset = STANDARD,
): Promise<ExportedScene> {
  await project.work.settled();
  const writers = registry.all(gltfSceneWriters);
  const more = await Promise.all(
    writers.map((writer) => writer.load?.(tab.scene, () => project.work.settled()) ?? []),
  );
  const snapshot = takeSnapshot(tab.scene, await loadOutsideResources(project, tab.scene, more.flat()));
  const findings = exportFindings(tab.scene);
  const sceneSteps = writers.flatMap((writer) => writer.prepare?.(tab.scene, preset) ?? []);
  await loadResourceAssets(project, snapshot.resources.values());
  const { nodes } = snapshot;
  const build = async (controls: TaskControls): Promise<ExportedScene> => {
    const builder = new GltfBuilder(registry, project.assets, snapshot, tab.title, preset);
    const steps = [builder.addNode.bind(builder), builder.fillNode.bind(builder)];
    let done = 0;
    for (const step of steps) {
      for (const [index, node] of nodes.entries()) {
        step(node, index);
        // Writing the file is a last step as long as each of these.
        if (++done % STEPS_BETWEEN_PAUSES === 0)
          await pause(controls, done / nodes.length / (steps.length + 1));
      }
    }
    for (const step of sceneSteps) builder.runSceneStep(step);
    const bytes = await builder.toBytes();
    return { bytes, warnings: [...findings, ...builder.warnings], complete: builder.complete };
  };
  return project.work.run(`Exporting ${tab.title}`, build, { cancellable: true });
}

/** Lets the page draw the progress and hear a click on Cancel. */
async function pause({ report, signal }: TaskControls, progress: number): Promise<void> {
  report(progress);
  await new Promise((resolve) => setTimeout(resolve));
  if (signal.aborted) throw new UserError("The export was cancelled.");
}
