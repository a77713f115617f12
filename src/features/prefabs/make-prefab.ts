import { Vector3 } from "three";
import {
  blockNamesIn,
  createEmptyScene,
  hasReference,
  isNodeReference,
  type JsonObject,
  type NodeRecord,
  nodeTable,
  orderKeysAfter,
  outerId,
  randomId,
  valueAt,
  withValueAt,
  writeScene,
} from "../../document/index.ts";
import { type Editor, newSceneId, type SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { saveWithBlocks, stemOf } from "../../project/index.ts";
import {
  decomposeNear,
  inTreeOrder,
  orderKeysAt,
  poseOf,
  refuseInner,
  type Scene,
  type SceneNode,
  tidyVector,
  topmost,
  withDescendants,
  withPose,
} from "../../scene/index.ts";
import { patchParts } from "./overrides.ts";
import { loadResources, ResourceCarrier, renameEverywhere } from "./relinking.ts";

interface Split {
  /** The instance's own keys, apart from its id and what it places. */
  readonly stand: Partial<NodeRecord>;
  /** The top nodes as the prefab has them. */
  readonly tops: readonly NodeRecord[];
}

/** One node hands its whole place to the instance. */
function splitOne({ record }: SceneNode): Split {
  const { parent, position, rotation, scale, hidden, locked, ...rest } = record;
  return { stand: { name: record.name, parent, position, rotation, scale, hidden, locked }, tops: [rest] };
}

/** Several stand around the instance, which is under their middle, at the height of the lowest. */
function splitSeveral(scene: Scene, roots: readonly SceneNode[]): Split {
  const parent = roots.every((root) => root.parent === roots[0]?.parent)
    ? (roots[0]?.parent as SceneNode)
    : scene.root;
  const local = roots.map((root) =>
    root.parent === parent
      ? root.record
      : withPose(root.record, decomposeNear(root.worldMatrix(), poseOf(root.record)).pose),
  );
  const positions = local.map((record) => new Vector3(...poseOf(record).position));
  const origin = positions.reduce(
    (sum, point) => sum.addScaledVector(point, 1 / roots.length),
    new Vector3(),
  );
  if (!scene.is2d) origin.y = positions.reduce((lowest, { y }) => Math.min(lowest, y), Infinity);
  const tidy = ({ x, y, z }: Vector3): NodeRecord["position"] => tidyVector(x, y, z, [0, 0, 0]);
  const orders = orderKeysAfter(undefined, roots.length);
  const tops = local.map((record, index) => ({
    ...record,
    parent: undefined,
    order: orders[index],
    position: tidy((positions[index] as Vector3).sub(origin)),
  }));
  return { stand: { parent: parent.parent && parent.id, position: tidy(origin) }, tops };
}

/** A file can't refer to a node of this scene, so each such field becomes an override of the new instance. */
function withoutOutsideReferences(
  record: NodeRecord,
  inside: ReadonlySet<string>,
): { record: NodeRecord; overrides: [string, JsonObject][] } {
  const isOutside = (reference: JsonObject): boolean =>
    isNodeReference(reference) && !inside.has(outerId(reference.node));
  const holders = [
    { key: record.id, at: [] as string[] },
    ...Object.keys(record.overrides ?? {}).map((key) => ({
      key: `${record.id}/${key}`,
      at: ["overrides", key],
    })),
  ];
  let kept = record;
  const overrides = holders.flatMap(({ key, at }): [string, JsonObject][] => {
    const components = valueAt(record, [...at, "components"]) ?? {};
    const parts = patchParts({ components }).filter(({ value }) => hasReference(value, isOutside));
    for (const { path } of parts) kept = withValueAt(kept, [...at, ...path], undefined);
    const patch = parts.reduce((made: JsonObject, { path, value }) => withValueAt(made, path, value), {});
    return parts.length > 0 ? [[key, patch]] : [];
  });
  return { record: kept, overrides };
}

/** Writes the nodes to a new scene file, and puts an instance of it in their place. Gives the instance's id. */
export async function makePrefab(
  { project, registry }: Editor,
  tab: SceneTab,
  nodes: readonly SceneNode[],
  path: string,
): Promise<string> {
  const { scene, document } = tab;
  const roots = inTreeOrder(topmost(nodes));
  refuseInner(scene, roots, "make a prefab of");
  const records = withDescendants(roots).flatMap((node) => (node.isInner ? [] : node.record));
  const { stand, tops } = roots.length === 1 ? splitOne(roots[0] as SceneNode) : splitSeveral(scene, roots);
  const inside = new Set(records.map(({ id }) => id));
  const topsById = new Map(tops.map((top) => [top.id, top]));
  const parts = records.map((record) => withoutOutsideReferences(topsById.get(record.id) ?? record, inside));

  await loadResources(project, scene, records);
  const prefab = createEmptyScene(registry, scene.space);
  prefab.transact("Make", (transaction) => {
    const carrier = new ResourceCarrier(scene, transaction, path);
    for (const { record } of parts) transaction.put(nodeTable, carrier.carry(record));
  });
  const instance = { asset: newSceneId(), path };
  const text = writeScene(registry, prefab, instance.asset);
  await project.work.run(`Saving ${path}`, async () => {
    await project.ids.writeSidecars();
    await saveWithBlocks(project, blockNamesIn(text), () =>
      project.files.write(path, new TextEncoder().encode(text), "absent"),
    );
    await project.refresh();
    project.templates.stateOf(instance);
  });
  await project.work.settled();
  if (records.some((record) => document.get(nodeTable, record.id) !== record)) {
    throw new UserError(
      `${path} was written, but the nodes changed meanwhile, so they are left as they are.`,
    );
  }

  const id = randomId();
  document.transact(`Make Prefab ${stemOf(path)}`, (transaction) => {
    const [first] = roots as [SceneNode];
    const parent = stand.parent == null ? scene.root : scene.requireNode(stand.parent);
    const [order] = orderKeysAt(
      transaction,
      { parent, before: first.parent === parent ? first : undefined },
      1,
    );
    const overrides = parts.flatMap((part) => part.overrides);
    for (const gone of inside) transaction.remove(nodeTable, gone);
    transaction.put(nodeTable, {
      ...stand,
      id,
      name: stand.name || stemOf(path),
      order,
      instance,
      ...(overrides.length > 0 && { overrides: Object.fromEntries(overrides) }),
    });
    renameEverywhere(transaction, scene, (old) => (inside.has(outerId(old)) ? `${id}/${old}` : old));
    transaction.flush();
    tab.selection.setWithin(transaction, [scene.requireNode(id)]);
  });
  return id;
}
