// The reading library trusts its input: it reads past the end of a buffer, and takes a wrong index for "none".
// These checks turn such files into errors. They throw the bare cause, and the caller names the file.
import { Accessor, type GLTF } from "@gltf-transform/core";
import { checkUnpackedBytes } from "./unpacked-size.ts";

const LISTS = [
  "accessors",
  "animations",
  "buffers",
  "bufferViews",
  "cameras",
  "images",
  "materials",
  "meshes",
  "nodes",
  "scenes",
  "skins",
  "textures",
] as const;

export function checkStructure(json: GLTF.IGLTF): void {
  for (const key of LISTS) {
    const list: unknown = json[key] ?? [];
    if (Array.isArray(list) && list.every((item) => typeof item === "object" && item !== null)) continue;
    throw new Error(`"${key}" is not a list of objects`);
  }
  checkIndices(json);
  checkRanges(json);
  checkTree(json.nodes ?? []);
  checkUnpackedSize(json);
}

function checkUnpackedSize({ accessors = [], bufferViews = [] }: GLTF.IGLTF): void {
  let bytes = 0;
  for (const { bufferView, count, type, componentType } of accessors)
    if (bufferView === undefined)
      bytes += count * Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
  for (const { extensions, byteLength } of bufferViews)
    if (extensions?.EXT_meshopt_compression) bytes += byteLength;
  checkUnpackedBytes(bytes);
}

function checkIndices(json: GLTF.IGLTF): void {
  const expect = (list: (typeof LISTS)[number], ...indices: (number | undefined)[]): void => {
    const wrong = indices.find(
      (index) => index !== undefined && !(Number.isInteger(index) && json[list]?.[index]),
    );
    if (wrong !== undefined)
      throw new Error(`it refers to ${list}[${JSON.stringify(wrong)}], which it lacks`);
  };
  expect("scenes", json.scene);
  for (const scene of json.scenes ?? []) for (const index of scene.nodes ?? []) expect("nodes", index);
  for (const node of json.nodes ?? []) {
    for (const index of node.children ?? []) expect("nodes", index);
    expect("meshes", node.mesh);
    expect("cameras", node.camera);
    expect("skins", node.skin);
  }
  for (const primitive of (json.meshes ?? []).flatMap((mesh) => mesh.primitives ?? [])) {
    expect("accessors", primitive.indices, ...Object.values(primitive.attributes ?? {}));
    expect("materials", primitive.material);
  }
  for (const skin of json.skins ?? []) {
    expect("nodes", skin.skeleton, ...skin.joints);
    expect("accessors", skin.inverseBindMatrices);
  }
  for (const { samplers, channels } of json.animations ?? []) {
    for (const { input, output } of samplers ?? []) expect("accessors", input, output);
    for (const { target } of channels ?? []) expect("nodes", target.node);
  }
  for (const texture of json.textures ?? []) expect("images", texture.source);
  for (const { bufferView } of [...(json.accessors ?? []), ...(json.images ?? [])]) {
    expect("bufferViews", bufferView);
  }
  for (const view of json.bufferViews ?? []) expect("buffers", view.buffer);
}

function checkRanges({ buffers = [], bufferViews = [], accessors = [] }: GLTF.IGLTF): void {
  bufferViews.forEach(({ buffer, byteOffset = 0, byteLength }, index) => {
    if (byteOffset >= 0 && byteOffset + byteLength <= (buffers[buffer]?.byteLength ?? 0)) return;
    throw new Error(`bufferViews[${index}] reaches past the end of its buffer`);
  });
  accessors.forEach(({ bufferView, byteOffset = 0, count, type, componentType }, index) => {
    if (!Number.isInteger(count) || count < 0) throw new Error(`accessors[${index}] has no valid count`);
    if (type === undefined || componentType === undefined) throw new Error(`accessors[${index}] has no type`);
    const view = bufferView === undefined ? undefined : bufferViews[bufferView];
    if (!view || count === 0) return;
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    if (byteOffset >= 0 && byteOffset + (view.byteStride ?? size) * (count - 1) + size <= view.byteLength)
      return;
    throw new Error(`accessors[${index}] reaches past the end of its data`);
  });
}

function checkTree(nodes: readonly GLTF.INode[]): void {
  const children = new Set<number>();
  for (const child of nodes.flatMap((node) => node.children ?? [])) {
    if (children.has(child)) throw new Error(`nodes[${child}] has two parents`);
    children.add(child);
  }
  const reached = [...nodes.keys()].filter((index) => !children.has(index));
  for (const index of reached) for (const child of nodes[index]?.children ?? []) reached.push(child);
  if (reached.length < nodes.length) throw new Error("a node is its own ancestor");
}
