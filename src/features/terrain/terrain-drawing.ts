import {
  type Camera,
  Color,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  type Material,
  Mesh,
  MeshDepthMaterial,
  MeshStandardMaterial,
  PlaneGeometry,
  Sphere,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import {
  type DrawContext,
  MASK_MATERIAL,
  type MaterialChange,
  type NodeDrawing,
  variantOf,
} from "../../render/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { MOST_LAYERS } from "./component.ts";
import { eyeOver, frustumIn, PATCH_CELLS, planPatches } from "./detail-levels.ts";
import { type Ground, groundOf } from "./ground.ts";
import { GroundTextures } from "./ground-textures.ts";
import { LayerImages } from "./layer-images.ts";
import { dressInLayers, PATCH_ATTRIBUTE, shapeAsTerrain } from "./terrain-shader.ts";

/** A level has at most 12 × 12 copies, and there are at most 8 levels. */
const MOST_PATCHES = 144 * 8;
/** In cells. Shadows are cast by the levels of detail that were drawn when the eye was at most this far away. */
const SHADOW_SLACK = 12;
const BROKEN_COLOR = "#ff2fc8";

const [SURFACE, DEPTH] = [new MeshStandardMaterial(), new MeshDepthMaterial()];

function createPatchGeometry(patches: InstancedBufferAttribute): InstancedBufferGeometry {
  const grid = new PlaneGeometry(PATCH_CELLS, PATCH_CELLS, PATCH_CELLS, PATCH_CELLS);
  grid.rotateX(-Math.PI / 2).translate(PATCH_CELLS / 2, 0, PATCH_CELLS / 2);
  const positions = grid.getAttribute("position");
  positions.array.set(Array.from(positions.array, Math.round));
  const geometry = new InstancedBufferGeometry();
  geometry
    .setIndex(grid.index)
    .setAttribute("position", positions)
    .setAttribute("normal", grid.getAttribute("normal"));
  geometry.setAttribute(PATCH_ATTRIBUTE, patches).boundingSphere = new Sphere();
  return geometry;
}

/** One terrain in one world: a single draw call, however large it is. */
export class TerrainDrawing implements NodeDrawing {
  readonly object: Mesh;
  readonly mask: Mesh;
  private readonly patches = new InstancedBufferAttribute(new Float32Array(MOST_PATCHES * 3), 3);
  private readonly geometry = createPatchGeometry(this.patches);
  private readonly images = new LayerImages();
  private readonly materials: Material[] = [];
  private readonly uniforms = {
    terrainCells: { value: new Vector2() },
    terrainCell: { value: new Vector2() },
    terrainEye: { value: new Vector3() },
    terrainHeights: { value: undefined as Texture | undefined },
    terrainSurface: { value: undefined as Texture | undefined },
    terrainWeights: { value: [] as Texture[] },
    layerImages: { value: this.images.texture },
    layerCount: { value: 1 },
    layerLooks: { value: Array.from({ length: MOST_LAYERS }, () => new Vector4()) },
    layerMaps: { value: Array.from({ length: MOST_LAYERS }, () => new Vector2()) },
  };
  private ground: Ground | undefined;
  private textures: GroundTextures | undefined;
  private counts = { visible: 0, all: 0 };
  private readonly shadowEye = new Vector3(Infinity);

  constructor(private readonly node: SceneNode) {
    const drawVisible = (): void => {
      this.geometry.instanceCount = this.counts.visible;
    };
    const options = { frustumCulled: false, visible: false, onBeforeRender: drawVisible };
    this.mask = Object.assign(new Mesh(this.geometry, this.shaped(MASK_MATERIAL)), options);
    this.object = Object.assign(new Mesh(this.geometry, this.shaped(SURFACE, dressInLayers)), options, {
      castShadow: true,
      receiveShadow: true,
      customDepthMaterial: this.shaped(DEPTH),
      onBeforeShadow: () => {
        this.geometry.instanceCount = this.counts.all;
      },
    });
  }

  update(context: DrawContext): void {
    const ground = groundOf(this.node, context.assets);
    // While a reloaded scene's new tiles are on their way, the old ground stays.
    if (!ground) return;
    if (this.textures?.suits(ground)) this.textures.show(ground);
    else {
      this.textures?.dispose();
      this.textures = new GroundTextures(ground);
    }
    this.ground = ground;
    this.object.visible = this.mask.visible = true;
    const { uniforms, textures } = this;
    uniforms.terrainCells.value.set(ground.across, ground.down);
    uniforms.terrainCell.value.set(ground.cellWidth, ground.cellDepth);
    uniforms.terrainHeights.value = textures.heights.texture;
    uniforms.terrainSurface.value = textures.surface.texture;
    uniforms.terrainWeights.value = textures.weights.map(({ texture }) => texture);
    this.showLayers(ground, context);
  }

  prepare(camera: Camera): boolean {
    if (!this.ground) return false;
    const toWorld = this.object.matrixWorld;
    const eye = eyeOver(this.ground, camera, toWorld.clone().invert());
    const { patches, visible } = planPatches(this.ground, eye, frustumIn(camera, toWorld));
    this.uniforms.terrainEye.value.copy(eye);
    this.patches.set(patches).needsUpdate = true;
    this.counts = { visible, all: patches.length / 3 };
    if (eye.distanceTo(this.shadowEye) < Math.max(SHADOW_SLACK, eye.y / 8)) return false;
    this.shadowEye.copy(eye);
    return true;
  }

  dispose(): void {
    for (const part of [this.geometry, this.images, this.textures, ...this.materials]) part?.dispose();
  }

  private shaped(original: Material, dress?: MaterialChange["patch"]): Material {
    const material = variantOf(original, {
      key: "terrain",
      patch: (shader) => {
        Object.assign(shader.uniforms, this.uniforms);
        shapeAsTerrain(shader);
        dress?.(shader);
      },
    });
    this.materials.push(material);
    return material;
  }

  private showLayers({ values: { layers } }: Ground, context: DrawContext): void {
    const { uniforms } = this;
    const places = this.images.show(layers, context);
    uniforms.layerImages.value = this.images.texture;
    uniforms.layerCount.value = layers.length;
    layers.forEach(({ color, roughness, tileSize }, index) => {
      const place = places[index] ?? -1;
      const { r, g, b } = new Color(place === "broken" ? BROKEN_COLOR : color);
      uniforms.layerLooks.value[index]?.set(r, g, b, roughness);
      uniforms.layerMaps.value[index]?.set(place === "broken" ? -1 : place, 1 / tileSize);
    });
  }
}
