import { Ray, Triangle, Vector3 } from "three";
import { blockIfReady, paintOf } from "../../src/features/paint/component.ts";
import { pagesOf, pageTableOf } from "../../src/features/paint/page-table.ts";
import { projectionOf, TILE_SIDE, TILE_STEP } from "../../src/features/paint/projection.ts";
import { shownTiles } from "../../src/features/paint/shown-tiles.ts";
import { surfaceOf, triangleAt } from "../../src/features/paint/surface.ts";
import { cornerColors } from "../../src/features/paint/vertex-blocks.ts";
import { raycast } from "../../src/scene/index.ts";

export const [RED, BLUE, BARE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
export const [DOWN, NORTH, SOUTH, WEST] = [
  [0, -1, 0],
  [0, 0, -1],
  [0, 0, 1],
  [-1, 0, 0],
];
const HARD = [0, 1].map((time) => ({ time, value: 1 }));

/** One dab of a hard brush at full strength, in red on the texture unless `more` says otherwise. */
export function dab(
  driver,
  point,
  direction,
  { tool = "paint", radius = 0.3, invert, brush, ...options } = {},
) {
  return driver.run("paint.stroke", {
    tool,
    points: [point],
    direction,
    invert,
    brush: { radius, strength: 1, falloff: HARD, ...brush },
    options: { color: "#ff0000", ...options },
  });
}

/** The node, its triangle and the shares of that one's corners, where a ray from just before a point lands. */
function landing({ tab: { scene } }, point, direction) {
  const way = new Vector3(...direction);
  const hit = raycast(scene, new Ray(new Vector3(...point).addScaledVector(way, -0.05), way));
  if (!hit || hit.distance > 0.1) throw new Error(`There is no surface at ${point}`);
  const local = hit.point.applyMatrix4(hit.node.worldMatrix().invert());
  const { positions, count } = surfaceOf(hit.node);
  const triangles = Array.from({ length: count }, (_, index) => triangleAt(positions, index, new Triangle()));
  const gaps = triangles.map((triangle) =>
    triangle.closestPointToPoint(local, new Vector3()).distanceTo(local),
  );
  const index = gaps.indexOf(Math.min(...gaps.filter(Number.isFinite)));
  return { node: hit.node, index, shares: triangles[index].getBarycoord(local, new Vector3()).toArray() };
}

const mixed = (values, size, { index, shares }) =>
  Array.from({ length: size }, (_, part) =>
    shares.reduce((sum, share, corner) => sum + share * values[(index * 3 + corner) * size + part], 0),
  );

/** The texture paint at a point of the world, looked up through the attributes and the table that the shader gets. */
export function texelAt(driver, point, direction) {
  const landed = landing(driver, point, direction);
  const projection = projectionOf(landed.node, paintOf(landed.node));
  const pages = pagesOf(shownTiles(projection, paintOf(landed.node), driver.tab.scene.assets));
  const { entries, paintPlace, paintPages } = pageTableOf(projection, pages);
  const [[x, y], [first, width, height]] = [mixed(paintPlace, 2, landed), paintPages.slice(landed.index * 9)];
  const isInside = x >= 0 && y >= 0 && x < width && y < height;
  const page = isInside && pages[entries[first + Math.floor(y) * width + Math.floor(x)] - 1];
  if (!page) return BARE;
  const at = (Math.round((y % 1) * TILE_STEP) * TILE_SIDE + Math.round((x % 1) * TILE_STEP)) * 4;
  return [...page.tile.images[page.layer].subarray(at, at + 4)];
}

/** The vertex colour at a point of the world. */
export function vertexColorAt(driver, point, direction) {
  const landed = landing(driver, point, direction);
  const read = (name) => blockIfReady(driver.tab.scene.assets, name);
  const colors = cornerColors(surfaceOf(landed.node), paintOf(landed.node).vertices, read);
  return colors ? mixed(colors, 4, landed).map((value) => Math.round(value) + 0) : BARE;
}

/** Chooses the elements of a mesh whose vertices all pass a test. */
export async function selectWhere(driver, id, kind, test) {
  await driver.select([id]).run("mode.blockout");
  await driver.run("mesh.select", { id, kind: "face", items: [0] });
  const { vertices, faces } = await driver.run("mesh.read");
  const passes = (corners) => corners.every((corner) => test(...vertices[corner]));
  const edges = faces.flatMap((face) => face.map((corner, at) => [corner, face.at(at - 1)]));
  const items = {
    vertex: [...vertices.keys()].filter((vertex) => passes([vertex])),
    edge: edges.filter(([from, to]) => from < to && passes([from, to])),
    face: [...faces.keys()].filter((face) => passes(faces[face])),
  }[kind];
  await driver.run("mesh.select", { id, kind, items });
}

export function surfaceFrom({ tab }, origin, direction) {
  return raycast(tab.scene, new Ray(new Vector3(...origin), new Vector3(...direction))).point.toArray();
}
