// Only meshes move into a batch. Every node stays where it was, with its name, transform and extras, so whatever
// looks nodes up finds them all.
import type { GLTF } from "@gltf-transform/core";
import { Matrix4, Vector3 } from "three";
import { type Trs, trsOf } from "../../project/index.ts";
import { AccessorTable } from "./accessor-table.ts";
import { INSTANCING } from "./copied-meshes.ts";
import type { GlbFile } from "./glb-file.ts";
import { listNames } from "./list-names.ts";
import type { NodePlaces } from "./node-places.ts";

/** Fewer copies than this cost too few draw calls to be worth their own meshes. */
const LEAST_COPIES = 100;
const TRIANGLES = 4;

interface Copy {
  readonly node: GLTF.INode;
  /** Within the node that the batch is put under. */
  readonly matrix: Matrix4;
}

/** Blended copies must be sorted, and three instances neither morphs nor points and lines. */
function canBatch({ meshes = [], materials = [] }: GLTF.IGLTF, node: GLTF.INode): boolean {
  if (node.mesh === undefined || node.skin !== undefined || node.extensions?.[INSTANCING]) return false;
  return (meshes[node.mesh] as GLTF.IMesh).primitives.every(
    ({ mode = TRIANGLES, targets, material = -1 }) =>
      mode >= TRIANGLES && !targets && materials[material]?.alphaMode !== "BLEND",
  );
}

/** The nodes that have one mesh, and that nothing moves apart. */
function findRepeats(json: GLTF.IGLTF, places: NodePlaces, handled: ReadonlySet<number>): number[][] {
  const movable = new Set([
    ...handled,
    ...(json.animations ?? []).flatMap(({ channels }) => channels.map(({ target }) => target.node)),
    ...(json.skins ?? []).flatMap(({ joints }) => joints),
  ]);
  const carriers = new Map<number | undefined, number | undefined>();
  const repeats = new Map<string, number[]>();
  for (const index of places.inScene) {
    const node = json.nodes?.[index] as GLTF.INode;
    const carrier = movable.has(index) ? index : carriers.get(places.parentOf(index));
    carriers.set(index, carrier);
    if (carrier === index || !node.extras?.id || !canBatch(json, node)) continue;
    const key = `${node.mesh} ${carrier}`;
    if (!repeats.get(key)?.push(index)) repeats.set(key, [index]);
  }
  return [...repeats.values()].filter((indices) => indices.length >= LEAST_COPIES);
}

/** An instance has no shear, and three would draw a mirrored one inside out. */
function canBeInstance({ matrix }: Copy): boolean {
  return matrix.determinant() > 0 && trsOf(matrix) !== undefined;
}

/** A loader without the extension draws the mesh once, on the batch's own node, so that stands where a copy does. */
function frameOf({ matrix }: Copy): Matrix4 {
  const [x, y, z] = (trsOf(matrix) as Trs).scale;
  // An uneven scale would shear the other copies.
  return matrix.clone().scale(new Vector3(y / x, 1, y / z));
}

/** Takes the copies' mesh from them, and gives the node that draws it in their place. */
function makeBatch(copies: readonly Copy[], name: string, table: AccessorTable): GLTF.INode {
  const { mesh } = (copies[0] as Copy).node;
  const frame = frameOf(copies[0] as Copy);
  const intoFrame = frame.clone().invert();
  const poses = copies.map(
    ({ matrix }) => trsOf(new Matrix4().multiplyMatrices(intoFrame, matrix), Infinity) as Trs,
  );
  const column = (key: keyof Trs, size: number): number =>
    table.add(Float32Array.from(poses.flatMap((pose) => pose[key])), size);
  const attributes = {
    TRANSLATION: column("translation", 3),
    ROTATION: column("rotation", 4),
    SCALE: column("scale", 3),
  };
  copies.forEach(({ node }, index) => {
    node.mesh = undefined;
    node.extras = { ...node.extras, instanced: { batch: name, index } };
  });
  const extras = { instances: copies.map(({ node }) => node.extras?.id) };
  return { name, mesh, ...trsOf(frame), extensions: { [INSTANCING]: { attributes } }, extras };
}

/** Turns each large repeat into one node of GPU instances, under the lowest node that is above all its copies. */
export function instanceRepeats(
  file: GlbFile,
  places: NodePlaces,
  handled: ReadonlySet<number>,
  warn: (message: string) => void,
): void {
  const { json } = file;
  const { nodes = [], scenes = [] } = json;
  const table = new AccessorTable(file);
  const batched: string[] = [];
  for (const indices of findRepeats(json, places, handled)) {
    const parent = indices
      .map((index) => places.parentOf(index))
      .reduce((one, other) => places.meeting(one, other));
    const intoParent = places.worldOf(parent).clone().invert();
    const copies = indices
      .map((index) => ({
        node: nodes[index] as GLTF.INode,
        matrix: intoParent.clone().multiply(places.worldOf(index)),
      }))
      .filter(canBeInstance);
    if (copies.length < LEAST_COPIES) continue;
    // three changes the spaces and dots of a name, and this one is for looking up.
    const name = `Instances_${batched.push(copies[0]?.node.name ?? "")}`;
    const siblings = parent === undefined ? scenes[0]?.nodes : nodes[parent]?.children;
    siblings?.push(nodes.push(makeBatch(copies, name, table)) - 1);
  }
  if (batched.length === 0) return;
  table.finish();
  json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), INSTANCING])];
  warn(
    `The copies of ${listNames(batched)} are GPU instances, and their own nodes have no mesh. A loader without ${INSTANCING} shows one of each.`,
  );
}
