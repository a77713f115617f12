// Foliage may have half a million copies, which are too many to be objects of the glTF library.
import type { GLTF, Node } from "@gltf-transform/core";
import type { GltfCopies } from "../../project/index.ts";
import { AccessorTable } from "./accessor-table.ts";
import type { GlbFile } from "./glb-file.ts";
import { listNames } from "./list-names.ts";

export const INSTANCING = "EXT_mesh_gpu_instancing";

/** The shortest number that is the same 32-bit float, to keep the file's text small. */
function numbersOf(values: Float32Array, index: number, size: number): number[] {
  return Array.from(values.subarray(index * size, (index + 1) * size), (value) =>
    Number(value.toPrecision(8)),
  );
}

function expand(
  nodes: GLTF.INode[],
  holder: GLTF.INode,
  { name, translations, rotations, scales }: GltfCopies,
): void {
  const { mesh } = holder;
  holder.mesh = undefined;
  holder.children = Array.from({ length: scales.length / 3 }, (_, index) => {
    const [translation, rotation, scale] = [
      numbersOf(translations, index, 3),
      numbersOf(rotations, index, 4),
      numbersOf(scales, index, 3),
    ];
    return nodes.push({ name: `${name} ${index + 1}`, mesh, translation, rotation, scale } as GLTF.INode) - 1;
  });
}

/** `holders` has the nodes that were given the meshes, and `written` all nodes in the file's order. */
export function placeCopies(
  file: GlbFile,
  written: readonly Node[],
  holders: ReadonlyMap<Node, GltfCopies>,
  asInstances: boolean,
  warn: (message: string) => void,
): void {
  const { json } = file;
  const [nodes, table, names] = [json.nodes ?? [], new AccessorTable(file), [] as string[]];
  for (const [index, node] of written.entries()) {
    const [copies, holder] = [holders.get(node), nodes[index]];
    if (!copies || holder?.mesh === undefined) continue;
    if (!asInstances) {
      expand(nodes, holder, copies);
      continue;
    }
    const attributes = {
      TRANSLATION: table.add(copies.translations, 3),
      ROTATION: table.add(copies.rotations, 4),
      SCALE: table.add(copies.scales, 3),
    };
    holder.extensions = { ...holder.extensions, [INSTANCING]: { attributes } };
    names.push(copies.name);
  }
  if (names.length === 0) return;
  table.finish();
  json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), INSTANCING])];
  warn(
    `The copies of ${listNames(names)} are GPU instances. A loader without ${INSTANCING} shows one of each.`,
  );
}
