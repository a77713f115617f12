import {
  DataArrayTexture,
  DataTexture,
  FloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  RedFormat,
} from "three";
import { TABLE_WIDTH } from "./paint-shader.ts";
import { TILE_SIDE, TILE_TEXELS } from "./projection.ts";
import type { TileImage } from "./tile-block.ts";

const IMAGE_BYTES = TILE_TEXELS * 4;

function tableOf(entries: readonly number[]): DataTexture {
  const rows = Math.ceil(entries.length / TABLE_WIDTH) || 1;
  const values = new Float32Array(rows * TABLE_WIDTH);
  values.set(entries);
  return Object.assign(new DataTexture(values, TABLE_WIDTH, rows, RedFormat, FloatType), {
    needsUpdate: true,
  });
}

function stackOf(images: readonly TileImage[]): DataArrayTexture {
  const [side, depth] = images.length > 0 ? [TILE_SIDE, images.length] : [1, 1];
  const bytes = new Uint8Array(side * side * 4 * depth);
  images.forEach((image, page) => void bytes.set(image, page * IMAGE_BYTES));
  return Object.assign(new DataArrayTexture(bytes, side, side, depth), {
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 4,
    needsUpdate: true,
  });
}

/** One node's texture paint on the GPU. */
export class PageTextures {
  readonly uniforms = { paintTable: { value: tableOf([]) }, paintTiles: { value: stackOf([]) } };
  private images: readonly TileImage[] = [];
  /** Until then, three would take an update of some pages to mean that it need not send the others. */
  private isUploaded = false;

  replace(entries: readonly number[], images: readonly TileImage[]): void {
    this.dispose();
    const stack = stackOf(images);
    [this.images, this.isUploaded] = [images, false];
    stack.onUpdate = () => {
      this.isUploaded = true;
    };
    this.uniforms.paintTable.value = tableOf(entries);
    this.uniforms.paintTiles.value = stack;
  }

  /** For the same pages. Only the images that are new are sent. */
  update(images: readonly TileImage[]): void {
    const stack = this.uniforms.paintTiles.value;
    images.forEach((image, page) => {
      if (image === this.images[page]) return;
      stack.image.data?.set(image, page * IMAGE_BYTES);
      if (this.isUploaded) stack.addLayerUpdate(page);
      stack.needsUpdate = true;
    });
    this.images = images;
  }

  dispose(): void {
    for (const { value } of Object.values(this.uniforms)) value.dispose();
  }
}
