import type { Document, Node } from "@gltf-transform/core";
import { orderKeysAfter } from "../../document/index.ts";
import type { Template, TemplateNode } from "../../scene/index.ts";
import { InnerIds } from "./inner-ids.ts";
import { ModelParts } from "./model-parts.ts";
import { recordOf } from "./model-records.ts";

export interface ModelNode extends TemplateNode {
  readonly source: Node;
}

/** It keeps the decoded file, from which an export copies what parts can't hold. */
export interface ModelTemplate extends Template {
  readonly nodes: ReadonlyMap<string, ModelNode>;
  readonly document: Document;
  readonly path: string;
  /** What the file holds that is neither placed nor exported, as whole messages. */
  readonly losses: readonly string[];
}

export function isModelTemplate(template: Template): template is ModelTemplate {
  return "document" in template && "losses" in template;
}

export function buildTemplate(
  document: Document,
  lose: (what: string) => void,
): Pick<ModelTemplate, "nodes" | "document"> {
  const ids = new InnerIds();
  const parts = new ModelParts();
  const nodes = new Map<string, ModelNode>();
  const families: { parent?: string; members: readonly Node[] }[] = [{ members: topNodes(document, lose) }];
  for (const { parent, members } of families) {
    const orders = orderKeysAfter(undefined, members.length);
    members.forEach((source, index) => {
      const id = ids.claim(parent, String(source.getName()));
      nodes.set(id, {
        record: recordOf(source, { id, parent, order: orders[index] }),
        parts: parts.of(source),
        source,
      });
      if (source.listChildren().length > 0) families.push({ parent: id, members: source.listChildren() });
    });
  }
  return { nodes, document };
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
