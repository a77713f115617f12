import { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import { tidy } from "../../scene/index.ts";
import type { PolyMesh } from "../meshes/schema.ts";
import type { MeshTarget } from "./element-editing.ts";
import type { Edited } from "./elements.ts";

/** Edits a mesh with its node's scale applied, so that a border is as wide on a stretched side as on any other. */
export function editAtWorldSize({ node, solid }: MeshTarget, edit: (mesh: PolyMesh) => Edited): Edited {
  const scale = new Vector3().setFromMatrixScale(node.worldMatrix());
  const factors = scale.toArray();
  if (factors.includes(0) || factors.every((factor) => Math.abs(factor - 1) < 1e-9)) return edit(solid.mesh);
  const originals = new Map<Vec3, Vec3>(
    solid.mesh.vertices.map((vertex) => [new Vector3(...vertex).multiply(scale).toArray(), vertex]),
  );
  const { mesh, made } = edit({ vertices: [...originals.keys()], faces: solid.mesh.faces });
  const vertices = mesh.vertices.map((vertex): Vec3 => {
    const { x, y, z } = new Vector3(...vertex).divide(scale);
    return originals.get(vertex) ?? [tidy(x), tidy(y), tidy(z)];
  });
  return { mesh: { vertices, faces: mesh.faces }, made };
}
