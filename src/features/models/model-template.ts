import type { Document, Node } from "@gltf-transform/core";
import { orderKeysAfter } from "../../document/index.ts";
import type { Template, TemplateNode } from "../../scene/index.ts";
import { clipsOf } from "./model-clips.ts";
import { ModelParts } from "./model-parts.ts";
import { recordOf } from "./model-records.ts";
import { applySettings, type ModelSettings } from "./model-settings.ts";
import type { NodeMark } from "./node-marks.ts";
import { steadyIds } from "./steady-ids.ts";

export interface ModelNode extends TemplateNode {
  readonly source: Node;
}

/** It keeps the decoded file, from which an export copies what parts can't hold. */
export interface ModelTemplate extends Template {
  readonly nodes: ReadonlyMap<string, ModelNode>;
  readonly document: Document;
  readonly path: string;
  /** For the sidecar, so that the next export of the file gets the same inner ids. */
  readonly marks: readonly NodeMark[];
  /** Set if it takes the place of an earlier version of the file. */
  readonly isReload?: boolean;
  /** What the file holds that is neither placed nor exported, as whole messages. */
  readonly losses: readonly string[];
}

export function isModelTemplate(template: Template): template is ModelTemplate {
  return "document" in template && "losses" in template;
}

export function buildTemplate(
  document: Document,
  lose: (what: string) => void,
  known: readonly NodeMark[],
  settings: ModelSettings | undefined,
): Pick<ModelTemplate, "nodes" | "clips" | "document" | "marks"> {
  const top = topNodes(document, lose);
  // The marks are taken first, so that they do not depend on the settings.
  const { ids, marks } = steadyIds(top, known);
  if (settings) applySettings(document, top, settings);
  const parts = new ModelParts(ids);
  const nodes = new Map<string, ModelNode>();
  const families: { parent?: string; members: readonly Node[] }[] = [{ members: top }];
  for (const { parent, members } of families) {
    const orders = orderKeysAfter(undefined, members.length);
    members.forEach((source, index) => {
      const id = ids.get(source) as string;
      nodes.set(id, {
        record: recordOf(source, { id, parent, order: orders[index] }),
        parts: parts.of(source),
        source,
      });
      if (source.listChildren().length > 0) families.push({ parent: id, members: source.listChildren() });
    });
  }
  return { nodes, clips: clipsOf(document, ids), document, marks };
}

function topNodes(document: Document, lose: (what: string) => void): Node[] {
  const root = document.getRoot();
  const scenes = root.listScenes();
  const scene = root.getDefaultScene() ?? scenes[0];
  if (scenes.length > 1) lose(`it has ${scenes.length} scenes, and only the default one is placed`);
  const nodes = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
  if (nodes.length === 0) lose("it has no nodes to place");
  return nodes;
}
