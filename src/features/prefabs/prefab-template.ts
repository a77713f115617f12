import {
  type Document,
  decodeText,
  hasReference,
  isNodeReference,
  type NodeRecord,
  nodeTable,
  readScene,
  seenFromOutside,
  settingsTable,
} from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { SCENE_SUFFIX, type TemplateLoader } from "../../project/index.ts";
import { NO_PARTS, type Template, type TemplateNode } from "../../scene/index.ts";

/** Makes a scene into what its instances place. A record that is unchanged gives the node that it gave before. */
export class PrefabTemplates {
  private readonly nodes = new WeakMap<NodeRecord, TemplateNode>();

  constructor(readonly path: string) {}

  of(document: Document): Template {
    const space = document.get(settingsTable, "scene")?.values.space === "2d" ? "2d" : "3d";
    const nodes = new Map(Array.from(document.all(nodeTable), ([id, record]) => [id, this.nodeOf(record)]));
    return { nodes, scene: { path: this.path, space } };
  }

  private nodeOf(record: NodeRecord): TemplateNode {
    const node = this.nodes.get(record) ?? {
      record: seenFromOutside(record, this.path),
      parts: NO_PARTS,
      refersToNodes: hasReference(record, isNodeReference),
    };
    this.nodes.set(record, node);
    return node;
  }
}

export const prefabLoader: TemplateLoader = {
  id: "prefabs",
  suffixes: [SCENE_SUFFIX],
  async load(path, files, { registry }) {
    const file = await files.read(path);
    if (!file) throw new UserError(`${path} is missing.`);
    return new PrefabTemplates(path).of(readScene(registry, decodeText(file.bytes, path), path).document);
  },
};
