import {
  Box3,
  BoxGeometry,
  BufferGeometry,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  Matrix3,
  type Matrix4,
  Vector3,
  WireframeGeometry,
} from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { OVERLAY_COLORS } from "../../editor/index.ts";
import { cornersOf, type PlacedPart, triangleCount } from "./placed-parts.ts";

export type Lines = LineSegments<BufferGeometry, LineBasicMaterial>;
export type ColliderKind = "box" | "convex" | "mesh";

/** Of the model's diagonal. */
const NORMAL_LENGTH = 0.03;

function linesOf(geometry: BufferGeometry, color: string, matrix?: Matrix4): Lines {
  const material = new LineBasicMaterial({ color, toneMapped: false });
  // Lines lie in the very surface that they outline, and polygon offset does not move lines.
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(
      "#include <project_vertex>",
      "#include <project_vertex>\nmvPosition.xyz *= 0.998;\ngl_Position = projectionMatrix * mvPosition;",
    );
  };
  return new LineSegments(matrix ? geometry.applyMatrix4(matrix) : geometry, material);
}

export function wireframeLines(parts: readonly PlacedPart[], color: string = OVERLAY_COLORS.accent): Lines[] {
  return parts.map(({ geometry, matrix }) => linesOf(new WireframeGeometry(geometry), color, matrix));
}

export function normalLines(parts: readonly PlacedPart[], bounds: Box3): Lines[] {
  const length = bounds.getSize(new Vector3()).length() * NORMAL_LENGTH;
  return parts.flatMap((part) => {
    const normals = part.geometry.getAttribute("normal");
    if (!normals) return [];
    const turn = new Matrix3().getNormalMatrix(part.matrix);
    const points = cornersOf(part).flatMap((corner, index) => {
      const direction = new Vector3().fromBufferAttribute(normals, index).applyNormalMatrix(turn);
      return [corner, corner.clone().addScaledVector(direction, length)];
    });
    return linesOf(new BufferGeometry().setFromPoints(points), OVERLAY_COLORS.amber);
  });
}

/** Undefined for a hull of points that all lie in one plane. */
function solidAround(corners: Vector3[], kind: "box" | "convex"): BufferGeometry | undefined {
  const box = new Box3().setFromPoints(corners);
  if (box.isEmpty()) return undefined;
  if (kind === "box")
    return new BoxGeometry(...box.getSize(new Vector3()).toArray()).translate(
      ...box.getCenter(new Vector3()).toArray(),
    );
  try {
    return new ConvexGeometry(corners);
  } catch {
    return undefined;
  }
}

/** How a kind of collider would fit the model, and how many triangles that takes. */
export function colliderLines(
  parts: readonly PlacedPart[],
  kind: ColliderKind,
): { lines: Lines[]; triangles: number } {
  const { green } = OVERLAY_COLORS;
  if (kind === "mesh") {
    return {
      lines: wireframeLines(parts, green),
      triangles: parts.reduce((sum, { geometry }) => sum + triangleCount(geometry), 0),
    };
  }
  const solid = solidAround(parts.flatMap(cornersOf), kind);
  return solid
    ? { lines: [linesOf(new EdgesGeometry(solid), green)], triangles: triangleCount(solid) }
    : { lines: [], triangles: 0 };
}
