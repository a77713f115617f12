import { type NodeRecord, type ResourceRecord, resourceTable, type Space } from "../../document/index.ts";
import {
  type CombinedParts,
  type Scene,
  type SceneNode,
  type TemplateState,
  walk,
} from "../../scene/index.ts";

export interface SnapshotNode {
  readonly record: NodeRecord;
  readonly name: string;
  /** Its place in the list of nodes, which is before the node's own. */
  readonly parent: number | undefined;
  readonly instance: TemplateState | undefined;
  readonly combined: CombinedParts | undefined;
}

/** What an export needs of a scene. It is cheap to take, and edits made during a long export don't reach it. */
export interface SceneSnapshot {
  /** The visible nodes, in tree order. */
  readonly nodes: readonly SnapshotNode[];
  /** By `resourceKey`: the scene's own, and those of other files that it uses. */
  readonly resources: ReadonlyMap<string, ResourceRecord>;
  readonly space: Space;
}

/** True for a cutter and the like, unless it holds something that has to keep its place. */
function onlyShapesOthers(scene: Scene, root: SceneNode): boolean {
  let holdsMore = false;
  walk([root], (node) => {
    holdsMore ||=
      !scene.combinedPartsOf(node)?.absorbed || Object.keys(node.record.components ?? {}).length > 1;
    return !holdsMore;
  });
  return !holdsMore;
}

export function takeSnapshot(scene: Scene, outside: ReadonlyMap<string, ResourceRecord>): SceneSnapshot {
  const nodes: SnapshotNode[] = [];
  const places = new Map<SceneNode | undefined, number>();
  walk(scene.root.children, (node) => {
    const combined = scene.combinedPartsOf(node);
    if (node.hidden || (combined?.absorbed && onlyShapesOthers(scene, node))) return false;
    if (node.children.length > 0) places.set(node, nodes.length);
    const parent = places.get(node.parent);
    return nodes.push({
      record: node.record,
      name: node.label,
      parent,
      instance: scene.instanceState(node),
      combined,
    });
  });
  return {
    nodes,
    resources: new Map([...scene.document.all(resourceTable), ...outside]),
    space: scene.space,
  };
}
