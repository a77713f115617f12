import type { Mesh, Node, Primitive } from "@gltf-transform/core";
import type { GltfOutput } from "../../project/index.ts";
import type { MeshPart } from "../../scene/index.ts";
import type { PropertyCopier } from "./property-copier.ts";

type Copy = PropertyCopier["copy"];

/** Copying the whole primitive would bring its material and images into the file. */
function bareCopy(source: Primitive, copy: Copy, { document }: GltfOutput): Primitive {
  const indices = source.getIndices();
  const primitive = document
    .createPrimitive()
    .setMode(source.getMode())
    .setIndices(indices && copy(indices));
  for (const semantic of source.listSemantics()) {
    const attribute = source.getAttribute(semantic);
    primitive.setAttribute(semantic, attribute && copy(attribute));
  }
  for (const target of source.listTargets()) primitive.addTarget(copy(target));
  return primitive;
}

/** A model's mesh with the materials of `parts`, which are in the order of its primitives. It still bends. */
export function restyledMesh(
  source: Mesh,
  parts: readonly MeshPart[],
  user: Node,
  copy: Copy,
  output: GltfOutput,
): Mesh {
  const mesh = output.document
    .createMesh(source.getName())
    .setWeights(source.getWeights())
    .setExtras(source.getExtras());
  source.listPrimitives().forEach((original, at) => {
    const primitive = bareCopy(original, copy, output);
    output.dress(primitive, parts[at]?.material ?? null, user);
    mesh.addPrimitive(primitive);
  });
  return mesh;
}
