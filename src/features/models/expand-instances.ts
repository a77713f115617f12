import type { Node, vec3 } from "@gltf-transform/core";
import type { InstancedMesh } from "@gltf-transform/extensions";
import { Quaternion } from "three";
import type { GltfOutput } from "../../project/index.ts";

const TRANSFORM_ATTRIBUTES = ["TRANSLATION", "ROTATION", "SCALE"];

/** Makes a child of `target` in the place of each GPU instance, for a reader that has no instancing. */
export function expandInstances(instancing: InstancedMesh, target: Node, output: GltfOutput): Node[] {
  const lost = instancing.listSemantics().filter((semantic) => !TRANSFORM_ATTRIBUTES.includes(semantic));
  if (lost.length > 0)
    output.warn(`${target.getName()}: its instances become nodes, without their ${lost.join(", ")}.`);
  const [translations, rotations, scales] = TRANSFORM_ATTRIBUTES.map((name) => instancing.getAttribute(name));
  return Array.from({ length: instancing.listAttributes()[0]?.getCount() ?? 1 }, (_, index) => {
    const copy = output.addHolder(target, String(index + 1));
    if (translations) copy.setTranslation(translations.getElement<vec3>(index, [0, 0, 0]));
    if (rotations)
      copy.setRotation(new Quaternion().fromArray(rotations.getElement(index, [])).normalize().toArray());
    if (scales) copy.setScale(scales.getElement<vec3>(index, [1, 1, 1]));
    return copy;
  });
}
