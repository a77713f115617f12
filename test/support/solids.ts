import { Vector3 } from "three";
import { exportScene } from "../../src/features/export/commands.ts";
import { applyPartTransform } from "../../src/scene/index.ts";
import { expectValidGlb, loadWithThree } from "./gltf-checks.ts";

export const shape = (id, values, more = {}) => ({ id, components: { Shape: values }, ...more });

export const cutter = (id, parent, position, size, more = {}) =>
  shape(id, { size, operation: "subtract", ...more }, { parent, position });

function trianglesOf(geometry, matrix) {
  const { position, normal, uv } = geometry.attributes;
  const corners = geometry.index ? [...geometry.index.array] : [...Array(position.count).keys()];
  if (matrix.determinant() < 0) corners.reverse();
  return Array.from({ length: corners.length / 3 }, (_, index) =>
    corners.slice(index * 3, index * 3 + 3).map((corner) => ({
      point: new Vector3().fromBufferAttribute(position, corner).applyMatrix4(matrix),
      normal: new Vector3().fromBufferAttribute(normal, corner).transformDirection(matrix),
      uv: new Vector3(uv.getX(corner), uv.getY(corner), 0),
    })),
  );
}

/** A node's triangles in the world, as the editor draws them. */
export function drawnTriangles(driver, id) {
  const node = driver.tab.scene.requireNode(id);
  return node.parts.flatMap((part) =>
    trianglesOf(part.geometry, applyPartTransform(node.worldMatrix(), part)),
  );
}

export async function exportedScene(driver) {
  const { bytes, warnings } = await exportScene(driver.editor, driver.tab);
  return { ...(await readExport(bytes)), warnings };
}

/** Has the Khronos validator check a GLB, and reads it with three's own loader. */
export async function readExport(bytes) {
  await expectValidGlb(bytes);
  const { scene } = await loadWithThree(bytes);
  scene.updateMatrixWorld(true);
  const meshes = [];
  scene.traverse((object) => object.isMesh && meshes.push(object));
  return {
    scene,
    meshes,
    triangles: meshes.flatMap((mesh) => trianglesOf(mesh.geometry, mesh.matrixWorld)),
  };
}

export const areaVectorOf = ([a, b, c]) => b.clone().sub(a).cross(c.clone().sub(a)).divideScalar(2);

/** `closed` is true if, with equal points taken as one, each edge is walked as often one way as the other. */
export function measureSolid(triangles) {
  const balance = new Map();
  let [volume, area] = [0, 0];
  for (const triangle of triangles) {
    const points = triangle.map(({ point }) => point);
    volume += points[0].dot(points[1].clone().cross(points[2])) / 6;
    area += areaVectorOf(points).length();
    const names = points.map((point) => point.toArray().join());
    names.forEach((from, index) => {
      const to = names[(index + 1) % 3];
      const key = [from, to].sort().join(" ");
      balance.set(key, (balance.get(key) ?? 0) + (from < to ? 1 : from > to ? -1 : 0));
    });
  }
  return { volume, area, closed: [...balance.values()].every((count) => count === 0) };
}
