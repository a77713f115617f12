import type {
  BufferGeometry,
  DirectionalLight,
  InstancedMesh,
  Material,
  Object3D,
  ShaderMaterial,
  Texture,
} from "three";

export interface GpuBytes {
  readonly geometry: number;
  readonly textures: number;
}

/** Three gives a shadow map a colour and a depth of four bytes each. */
const SHADOW_TEXEL_BYTES = 8;

function arraysOf(geometry: BufferGeometry): ArrayBufferView[] {
  return [geometry.index, ...Object.values(geometry.attributes)].flatMap(
    (attribute) => attribute?.array ?? [],
  );
}

function texturesOf(material: Material): Texture[] {
  const uniforms = Object.values((material as Partial<ShaderMaterial>).uniforms ?? {});
  const values = [...Object.values(material), ...uniforms.flatMap(({ value }) => value)];
  return values.filter((value): value is Texture => value?.isTexture === true);
}

function textureBytes({ image, mipmaps, generateMipmaps }: Texture): number {
  const stored = mipmaps.map((level) => ("data" in level ? (level.data?.byteLength ?? 0) : 0));
  if (stored.length > 0) return stored.reduce((total, bytes) => total + bytes, 0);
  const { width = 0, height = 0 } = (image ?? {}) as { width?: number; height?: number };
  return width * height * 4 * (generateMipmaps ? 4 / 3 : 1);
}

/** WebGL does not tell what the GPU holds, so this adds up what a stage gives it. What is shared counts once. */
export function estimateGpuBytes(stage: Object3D): GpuBytes {
  const arrays = new Set<ArrayBufferView>();
  const materials = new Set<Material>();
  let shadowBytes = 0;
  stage.traverse((object) => {
    const shadowMap = (object as Partial<DirectionalLight>).shadow?.map;
    if (shadowMap) shadowBytes += shadowMap.width * shadowMap.height * SHADOW_TEXEL_BYTES;
    const { geometry, material = [], instanceMatrix } = object as Partial<InstancedMesh>;
    for (const array of geometry ? arraysOf(geometry) : []) arrays.add(array);
    if (instanceMatrix) arrays.add(instanceMatrix.array);
    for (const one of [material].flat()) materials.add(one);
  });
  const textures = new Set([...materials].flatMap(texturesOf));
  return {
    geometry: [...arrays].reduce((total, { byteLength }) => total + byteLength, 0),
    textures: [...textures].reduce((total, texture) => total + textureBytes(texture), shadowBytes),
  };
}

/** Only Chromium offers it. */
export function heapBytes(): number | undefined {
  return (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize;
}
