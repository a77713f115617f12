import {
  Box3,
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type ShaderMaterial,
  type Texture,
} from "three";
import type { Bitmap, PlacedPicture } from "../scene/index.ts";
import { capacityFor } from "./instance-mesh.ts";
import type { PictureLook } from "./picture-look.ts";
import { PICTURE_ATTRIBUTES, TEXTURES_PER_RUN } from "./picture-shader.ts";

/** One picture of a stack, and where it is drawn. */
export interface StackedPicture extends PlacedPicture {
  /** The upper three rows, by column, of the matrix that places its quad in the world. */
  affine(): Float64Array;
  highlighted: boolean;
  run: PictureRun | undefined;
  index: number;
}

const STRIDE = PICTURE_ATTRIBUTES.length * 4;
const CORNERS = Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0);

type RunMesh = Mesh<InstancedBufferGeometry, ShaderMaterial>;

const box = new Box3();

/** Pictures that follow each other in the draw order, from a few bitmaps: one draw call. */
export class PictureRun {
  pictures: readonly StackedPicture[] = [];
  readonly mesh: RunMesh;
  readonly mask: RunMesh;
  /** Of the highlighted pictures. */
  readonly maskBounds = new Box3();
  private bitmaps: readonly Bitmap[] = [];
  private readonly textures: { value: (Texture | null)[] } = { value: [] };
  private buffer = new InstancedInterleavedBuffer(new Float32Array(), STRIDE);
  private readonly highlighted = new Set<StackedPicture>();

  constructor(private readonly look: PictureLook) {
    const geometry = new InstancedBufferGeometry();
    this.mesh = new Mesh(geometry, look.createMaterial(this.textures, false));
    this.mask = new Mesh(geometry, look.createMaterial(this.textures, true));
    for (const mesh of [this.mesh, this.mask]) {
      mesh.frustumCulled = mesh.matrixAutoUpdate = false;
      mesh.onBeforeRender = (renderer) => {
        const target = renderer.getRenderTarget();
        if (target) look.targetSize.set(target.width, target.height);
        else renderer.getDrawingBufferSize(look.targetSize);
      };
    }
  }

  /** They must use no more bitmaps than a run has textures. */
  fill(pictures: readonly StackedPicture[]): void {
    this.pictures = pictures;
    this.holdBitmaps([...new Set(pictures.map(({ picture }) => picture.bitmap))]);
    if (this.buffer.count < pictures.length) this.allocate(capacityFor(pictures.length));
    this.mesh.geometry.instanceCount = pictures.length;
    this.highlighted.clear();
    pictures.forEach((stacked, index) => {
      stacked.run = this;
      stacked.index = index;
      this.write(stacked);
    });
  }

  write(stacked: StackedPicture): void {
    const { bitmap, smooth, region, tint } = stacked.picture;
    const numbers = this.buffer.array;
    const affine = stacked.affine();
    const at = stacked.index * STRIDE;
    for (let row = 0; row < 3; row++) {
      numbers[at + row] = affine[row] as number;
      numbers[at + 4 + row] = affine[3 + row] as number;
      numbers[at + 8 + row] = affine[9 + row] as number;
    }
    numbers[at + 3] = this.bitmaps.indexOf(bitmap);
    numbers[at + 7] = Number(smooth);
    numbers[at + 11] = Number(stacked.highlighted);
    numbers.set(region, at + 12);
    numbers.set(tint, at + 16);
    if (stacked.highlighted) this.highlighted.add(stacked);
    else this.highlighted.delete(stacked);
    this.upload(at, at + STRIDE);
  }

  /** Call this after writing. */
  finish(): void {
    this.maskBounds.makeEmpty();
    for (const { node } of this.highlighted) this.maskBounds.union(node.worldBounds(box));
    this.mask.visible = this.highlighted.size > 0;
  }

  dispose(): void {
    this.holdBitmaps([]);
    this.mesh.geometry.dispose();
    for (const mesh of [this.mesh, this.mask]) mesh.removeFromParent().material.dispose();
  }

  private holdBitmaps(bitmaps: readonly Bitmap[]): void {
    for (const bitmap of this.bitmaps) this.look.release(bitmap);
    this.bitmaps = bitmaps;
    const textures = bitmaps.map((bitmap) => this.look.retain(bitmap));
    this.textures.value = Array.from({ length: TEXTURES_PER_RUN }, (_, unit) => textures[unit] ?? null);
  }

  private allocate(capacity: number): void {
    this.mesh.geometry.dispose();
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * STRIDE), STRIDE);
    this.buffer.setUsage(DynamicDrawUsage);
    const geometry = new InstancedBufferGeometry();
    geometry.setAttribute("position", new BufferAttribute(CORNERS, 3));
    PICTURE_ATTRIBUTES.forEach((name, index) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, index * 4));
    });
    this.mesh.geometry = this.mask.geometry = geometry;
  }

  /** Widens the one range that goes to the GPU with the next draw. */
  private upload(start: number, end: number): void {
    const [waiting] = this.buffer.updateRanges;
    if (waiting) {
      const last = Math.max(end, waiting.start + waiting.count);
      waiting.start = Math.min(start, waiting.start);
      waiting.count = last - waiting.start;
    } else this.buffer.addUpdateRange(start, end - start);
    this.buffer.needsUpdate = true;
  }
}
