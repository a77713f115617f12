import type { GltfComponentWriter, GltfOutput, GltfSceneWriter } from "../../project/index.ts";
import { NavAgent, NavLink, Navmesh, navmeshNodeOf, valuesOn } from "./schema.ts";
import { statusOf } from "./status.ts";
import { storedTiles, type Tile } from "./tile.ts";
import { surfaceOf } from "./tile-surface.ts";

/** Equal points become one, as programs that search a mesh find its neighbours by the vertices that they share. */
function welded(tiles: readonly Tile[]): {
  positions: Float32Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
} {
  const [positions, indices]: [number[], number[]] = [[], []];
  const numbers = new Map<string, number>();
  for (const { triangles } of tiles.map(surfaceOf)) {
    for (let at = 0; at < triangles.length; at += 3) {
      const point = [...triangles.subarray(at, at + 3)];
      const key = point.map((part) => Math.round(part * 1000)).join();
      if (!numbers.has(key)) numbers.set(key, positions.push(...point) / 3 - 1);
      indices.push(numbers.get(key) as number);
    }
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** A viewer draws only the default scene. */
function writeSecondScene(tiles: readonly Tile[], { document }: GltfOutput): void {
  const { positions, indices } = welded(tiles);
  const buffer = document.getRoot().listBuffers()[0] ?? null;
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", document.createAccessor("", buffer).setType("VEC3").setArray(positions))
    .setIndices(document.createAccessor("", buffer).setArray(indices));
  const mesh = document.createMesh("Navmesh").addPrimitive(primitive);
  document.createScene("Navmesh").addChild(document.createNode("Navmesh Surface").setMesh(mesh));
}

export const navmeshSceneWriter: GltfSceneWriter = {
  id: "navmesh",
  prepare(scene) {
    const node = navmeshNodeOf(scene);
    if (!node || node.hidden) return undefined;
    const grid = valuesOn(node, Navmesh).tiles;
    const status = statusOf(scene);
    return (_nodes, output) => {
      if (status !== "fresh")
        output.warn(
          `The navmesh is ${status === "stale" ? "stale" : "not baked"}. Bake it, and export again.`,
        );
      const { tiles, unsound } = storedTiles(output.assets, grid);
      for (const fault of unsound) output.warn(fault);
      if (tiles.length > 0) writeSecondScene(tiles, output);
    };
  },
};

export const navmeshComponentWriters: readonly GltfComponentWriter[] = [NavAgent, NavLink].map(
  ({ name }) => ({
    component: name,
    write: (_stored, _target, output) =>
      output.warn("glTF has no navigation: agents and links are only in extras."),
  }),
);
