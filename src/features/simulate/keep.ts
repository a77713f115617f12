import type { Matrix4 } from "three";
import { jsonEqual } from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import {
  decomposeNear,
  describeNodes,
  inTreeOrder,
  poseOf,
  type SceneNode,
  setPose,
  withDescendants,
} from "../../scene/index.ts";

/** Where some nodes are in the running world, by id. */
export type KeptPlaces = ReadonlyMap<string, Matrix4>;

/** An instance is what gets selected, and its body may be a node inside it. So those count too. */
export function placesOf({ scene }: SceneTab, nodes: readonly SceneNode[]): KeptPlaces {
  const all = nodes.flatMap((node) => [
    node,
    ...withDescendants(node.children).filter(({ id }) => id.startsWith(`${node.id}/`)),
  ]);
  const hasMoved = ({ id, record }: SceneNode): boolean =>
    !jsonEqual(poseOf(record), poseOf(scene.authoredRecord(id) ?? record));
  const kept = all.filter(
    (node) => scene.authoredRecord(node.id) && (!node.isInner || nodes.includes(node) || hasMoved(node)),
  );
  return new Map(kept.map((node) => [node.id, node.worldMatrix()]));
}

/** Puts the authored nodes there as one undo step, and leaves their scale alone. */
export function keepPlaces({ document, scene }: SceneTab, places: KeptPlaces, verb: string): void {
  const nodes = inTreeOrder([...places.keys()].flatMap((id) => scene.node(id) ?? []));
  const named = nodes.filter((node) => !node.isInner);
  document.transact(`${verb} ${describeNodes(named.length > 0 ? named : nodes)}`, (transaction) => {
    for (const node of nodes) {
      // Its parent may just have been moved.
      if (nodes.length > 1 && node.parent?.parent) transaction.flush();
      const local = (node.parent as SceneNode)
        .worldMatrix()
        .invert()
        .multiply(places.get(node.id) as Matrix4);
      const before = poseOf(node.record);
      const { position, rotation } = decomposeNear(local, before).pose;
      setPose(transaction, node, {
        ...(!jsonEqual(position, before.position) && { position }),
        ...(!jsonEqual(rotation, before.rotation) && { rotation }),
      });
    }
  });
}
