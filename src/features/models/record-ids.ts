import type { Editor, SceneTab } from "../../editor/index.ts";
import { type Dispose, disposeAll, messageOf } from "../../plugin/index.ts";
import { SIDECAR_SUFFIX } from "../../project/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { isModelTemplate, type ModelTemplate } from "./model-template.ts";
import { markText } from "./node-marks.ts";

/** The models that a scene places, but for those that have no sidecar and nothing that needs one. */
function modelsToRecord({ project }: Editor, { scene }: SceneTab): Set<ModelTemplate> {
  const isOverridden = ({ id, record }: SceneNode): boolean =>
    (record.overrides ?? scene.node(id.split("/")[0] as string)?.record.overrides) !== undefined;
  const models = new Set<ModelTemplate>();
  for (const node of scene.nodes.values()) {
    const state = node.record.instance && project.templates.stateOf(node.record.instance);
    if (state?.status !== "ready" || !isModelTemplate(state.content) || models.has(state.content)) continue;
    const hasSidecar =
      node.record.instance?.asset !== undefined ||
      project.listing.value.has(state.content.path + SIDECAR_SUFFIX);
    if (hasSidecar || isOverridden(node)) models.add(state.content);
  }
  return models;
}

/**
 * Keeps each model's inner ids in its sidecar: when a scene that places it is saved, and when the model changes
 * under an open scene. Only opening a scene, as a check or an export does, writes nothing.
 */
export function recordInnerIds(editor: Editor): Dispose {
  const { project, tabs, log } = editor;
  const recorded = new WeakSet<ModelTemplate>();
  const record = (scenes: readonly SceneTab[], wanted: (model: ModelTemplate) => boolean): void => {
    const work = async (): Promise<void> => {
      for (const model of scenes.flatMap((tab) => [...modelsToRecord(editor, tab)])) {
        if (recorded.has(model) || !wanted(model) || !project.listing.value.has(model.path)) continue;
        recorded.add(model);
        await project.ids
          .updateSidecar(model.path, (content) => ({ ...content, nodes: model.marks.map(markText) }))
          .catch((error: unknown) => {
            recorded.delete(model);
            log.warn(`The ids of the nodes of ${model.path} were not stored. ${messageOf(error)}`);
          });
      }
    };
    void project.work.run("Storing ids", work);
  };

  let stopFollowingSaves: Dispose = () => undefined;
  const followSaves = (open: readonly SceneTab[]): void => {
    stopFollowingSaves();
    stopFollowingSaves = disposeAll(
      ...open.map((tab) => tab.saved.subscribe(() => record([tab], () => true))),
    );
  };
  followSaves(tabs.all.value);
  const seen = new Set<string>();
  const followLoad = (key: string): void => {
    if (seen.has(key)) record(tabs.all.value, (model) => model.isReload === true);
    seen.add(key);
  };
  return disposeAll(tabs.all.subscribe(followSaves), project.templates.onChange(followLoad), () =>
    stopFollowingSaves(),
  );
}
