import {
  DataTexture,
  DoubleSide,
  LinearFilter,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  NearestFilter,
  type Object3D,
  Points,
  SRGBColorSpace,
} from "three";
import { type Dispose, disposeAll } from "../plugin/index.ts";
import { applyPartTransform, type MeshPart, type Picture, StrokeGeometry } from "../scene/index.ts";
import { shadowMaterialOf } from "./material-builders.ts";
import type { SceneMaterials } from "./materials.ts";

export interface PartObject {
  readonly object: Object3D;
  readonly dispose: Dispose;
}

function pictureObject({ geometry }: MeshPart, { bitmap, region, smooth, tint }: Picture): PartObject {
  const { pixels, width, height } = bitmap;
  const map = new DataTexture(pixels, width, height);
  map.colorSpace = SRGBColorSpace;
  map.magFilter = map.minFilter = smooth ? LinearFilter : NearestFilter;
  // The bitmap's top row comes first, and the quad's coordinates run upwards.
  map.offset.set(region[0] / width, (region[1] + region[3]) / height);
  map.repeat.set(region[2] / width, -region[3] / height);
  map.needsUpdate = true;
  const material = new MeshBasicMaterial({ map, transparent: true, opacity: tint[3], side: DoubleSide });
  material.color.setRGB(tint[0], tint[1], tint[2], SRGBColorSpace);
  material.toneMapped = false;
  return {
    object: new Mesh(geometry, material),
    dispose: disposeAll(
      () => map.dispose(),
      () => material.dispose(),
    ),
  };
}

function solidObject({ geometry, material }: MeshPart, materials: SceneMaterials): PartObject {
  const slot = materials.slotFor(material);
  const stroke = geometry instanceof StrokeGeometry ? geometry.stroke : undefined;
  const object =
    stroke === "lines" ? new LineSegments(geometry) : stroke ? new Points(geometry) : new Mesh(geometry);
  const restyle = (): void => {
    object.material = slot.value;
    object.customDepthMaterial = shadowMaterialOf(slot.value);
  };
  restyle();
  object.castShadow = object.receiveShadow = !stroke;
  return { object, dispose: slot.subscribe(restyle) };
}

/** An ordinary three.js object for one part, in its node's space. It shares the part's geometry and material. */
export function partObject(part: MeshPart, materials: SceneMaterials): PartObject {
  const { object, dispose } = part.picture ? pictureObject(part, part.picture) : solidObject(part, materials);
  applyPartTransform(object.matrix, part).decompose(object.position, object.quaternion, object.scale);
  return { object, dispose: disposeAll(dispose, () => void object.removeFromParent()) };
}
