// The view's shaders work out the grid and triplanar tiling from the world. In glTF they are textures, on
// coordinates that are projected as the shaders project them.
import type { Document, Material, Texture, TextureInfo } from "@gltf-transform/core";
import { KHRTextureTransform } from "@gltf-transform/extensions";
import type { Vector3 } from "three";
import type { GltfOutput, GltfProjection, ProjectionPlane } from "../../project/index.ts";
import { GRID_IMAGE_SIDE, gridImage } from "./grid-image.ts";

export interface SlotTexture {
  readonly info: TextureInfo;
  readonly isTriplanar: boolean;
}

type Axis = "x" | "y" | "z";

const LINEAR = 9729;
const LINEAR_WITH_MIPS = 9987;
/** A second plane shows through once the normal leans this far towards it, with about 5% of the colour. */
const BLENDING_LEAN = 0.7;

const GRID_PLANES: Record<Axis, ProjectionPlane> = {
  x: [
    [0, 0, 1],
    [0, 1, 0],
  ],
  y: [
    [1, 0, 0],
    [0, 0, 1],
  ],
  z: [
    [1, 0, 0],
    [0, 1, 0],
  ],
};

/** An image is upright and unmirrored from outside. */
function triplanarPlanes(side: number): Record<Axis, ProjectionPlane> {
  return {
    x: [
      [0, 0, -side],
      [0, -1, 0],
    ],
    y: [
      [1, 0, 0],
      [0, 0, side],
    ],
    z: [
      [side, 0, 0],
      [0, -1, 0],
    ],
  };
}

const FRONT_PLANES = triplanarPlanes(1);
const BACK_PLANES = triplanarPlanes(-1);

/** The uneven weights are the grid shader's, and keep a face at exactly 45 degrees on one plane. */
function nearestAxis(normal: Vector3): Axis {
  const [x, y, z] = [Math.abs(normal.x), Math.abs(normal.y) * 1.02, Math.abs(normal.z) * 1.01];
  if (y >= x && y >= z) return "y";
  return x > z ? "x" : "z";
}

function triplanarProjection(set: 0 | 1, material: Material, output: GltfOutput): GltfProjection {
  const loss = `The triplanar material "${material.getName()}" does not blend on slopes and curves: each triangle takes the nearest plane.`;
  return {
    set,
    planeFacing(normal) {
      const axis = nearestAxis(normal);
      const leans = normal
        .toArray()
        .filter((part) => Math.abs(part) > BLENDING_LEAN * Math.abs(normal[axis]));
      if (leans.length > 1) output.warn(loss);
      return (normal[axis] < 0 ? BACK_PLANES : FRONT_PLANES)[axis];
    },
  };
}

const gridTextures = new WeakMap<Document, Texture>();

function gridTexture(output: GltfOutput): Texture {
  const known = gridTextures.get(output.document);
  if (known) return known;
  const texture = output.document.createTexture("Grid").setMimeType("image/png");
  output.beforeWriting(async () => texture.setImage(await gridImage()));
  gridTextures.set(output.document, texture);
  return texture;
}

function addGrid(material: Material, output: GltfOutput): TextureInfo {
  const texture = gridTexture(output);
  const transform = output.document.createExtension(KHRTextureTransform).createTransform();
  return (material.setBaseColorTexture(texture).getBaseColorTextureInfo() as TextureInfo)
    .setMagFilter(LINEAR)
    .setMinFilter(LINEAR_WITH_MIPS)
    .setExtension(
      KHRTextureTransform.EXTENSION_NAME,
      transform.setScale([1 / GRID_IMAGE_SIDE, 1 / GRID_IMAGE_SIDE]),
    );
}

/** Adds the grid if it is wanted, and puts it and the triplanar textures on projected coordinates. */
export function projectTextures(
  material: Material,
  textures: readonly SlotTexture[],
  wantsGrid: boolean,
  output: GltfOutput,
): void {
  const hasGrid = wantsGrid && !material.getBaseColorTexture();
  if (wantsGrid && !hasGrid)
    output.warn(
      `Grid lines are not carried on "${material.getName()}", as its base texture takes their place.`,
    );
  const triplanar = textures.filter(({ isTriplanar }) => isTriplanar).map(({ info }) => info);
  if (!hasGrid && triplanar.length === 0) return;
  // A blockout keeps its own coordinates where it can, for the texture that will take the grid's place.
  const keepsOwn =
    textures.length > triplanar.length || (textures.length === 0 && output.reader.hasSecondUvs);
  const set = keepsOwn ? 1 : 0;
  for (const info of hasGrid ? [...triplanar, addGrid(material, output)] : triplanar) info.setTexCoord(set);
  output.project(
    material,
    triplanar.length > 0
      ? triplanarProjection(set, material, output)
      : { set, period: 1, planeFacing: (normal) => GRID_PLANES[nearestAxis(normal)] },
  );
}
