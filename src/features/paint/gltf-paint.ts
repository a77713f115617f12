import type { Accessor, Material, Node, TextureInfo } from "@gltf-transform/core";
import { Vector3 } from "three";
import { blocksOf } from "../../document/index.ts";
import type { GltfOutput, GltfSceneStep, GltfSceneWriter } from "../../project/index.ts";
import {
  type Bitmap,
  columnsOf,
  DEFAULT_SURFACE,
  inTreeOrder,
  readBlock,
  type Scene,
  type SceneNode,
} from "../../scene/index.ts";
import { blockIfReady, isEmptyGrid, misfitError, Paint, paintOf } from "./component.ts";
import { type Decal, decalOf } from "./decal.ts";
import { pagesOf } from "./page-table.ts";
import { projectionOf } from "./projection.ts";
import { shownTiles } from "./shown-tiles.ts";
import { cornerColors, tintsOf } from "./vertex-blocks.ts";

const LINEAR = 9729;
const CLAMP = 33071;

function materialOf(name: string, { width, height, pixels }: Bitmap, output: GltfOutput): Material {
  const texture = output.document.createTexture(name).setMimeType("image/png");
  output.beforeWriting(async () => {
    const { encode } = await import("fast-png");
    texture.setImage(new Uint8Array(encode({ width, height, data: pixels, channels: 4 })));
  });
  const material = output.document.createMaterial(name).setAlphaMode("BLEND").setBaseColorTexture(texture);
  // Smaller copies of the image would mix its pages.
  (material.getBaseColorTextureInfo() as TextureInfo)
    .setMagFilter(LINEAR)
    .setMinFilter(LINEAR)
    .setWrapS(CLAMP)
    .setWrapT(CLAMP);
  return material.setMetallicFactor(0).setRoughnessFactor(DEFAULT_SURFACE.roughness);
}

function writeDecal({ positions, normals, uvs, atlas }: Decal, target: Node, output: GltfOutput): void {
  if (positions.length === 0) return;
  const { document } = output;
  const accessor = (type: "VEC2" | "VEC3", values: readonly number[]): Accessor =>
    document
      .createAccessor("", document.getRoot().listBuffers()[0])
      .setType(type)
      .setArray(new Float32Array(values));
  const holder = output.addHolder(target, "Paint");
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", positions))
    .setAttribute("NORMAL", accessor("VEC3", normals))
    .setAttribute("TEXCOORD_0", accessor("VEC2", uvs))
    .setMaterial(materialOf(holder.getName(), atlas, output));
  holder.setMesh(document.createMesh(holder.getName()).addPrimitive(primitive));
  output.warn(
    "glTF can't mix textures, so texture paint is a blended mesh 2 mm above its surface, without that surface's bumps, roughness, holes or grid.",
  );
  if (target.getSkin() ?? target.getMesh()?.listPrimitives()[0]?.listTargets()[0])
    output.warn(
      `The texture paint of "${target.getName()}" stays in the rest pose when its skin or morphs move.`,
    );
}

function whyUnread({ assets }: Scene, node: SceneNode): string {
  const { texels, vertices } = paintOf(node);
  const failed = [...blocksOf(texels), ...blocksOf(vertices)]
    .map(({ name }) => readBlock(assets, name))
    .find((state) => state.status === "failed");
  return failed?.message ?? misfitError(node.label).message;
}

function stepFor(scene: Scene, node: SceneNode): GltfSceneStep {
  const { id, label } = node;
  const values = paintOf(node);
  const projection = projectionOf(node, values);
  const tiles = shownTiles(projection, values, scene.assets);
  const colors = cornerColors(projection.surface, values.vertices, (name) =>
    blockIfReady(scene.assets, name),
  );
  const isWhole = tiles.size === blocksOf(values.texels).length && (colors || isEmptyGrid(values.vertices));
  const problem = isWhole ? undefined : whyUnread(scene, node);
  const scale = new Vector3(...columnsOf(node.worldMatrix()).map((axis) => axis.length() || 1));
  return (nodes, output) => {
    const [target, pages] = [nodes.get(id), pagesOf(tiles)];
    if (!target || projection.surface.count === 0) return;
    if (problem !== undefined) output.fail(`${problem} Some paint of "${label}" is left out.`);
    if (colors && !output.tint(target, tintsOf(colors)))
      output.warn(
        `The vertex colors of "${label}" are left out, as its mesh is strips, fans, GPU instances or several meshes.`,
      );
    if (pages.length > 0) writeDecal(decalOf(projection, pages, scale), target, output);
  };
}

export const paintWriter: GltfSceneWriter = {
  id: "paint",
  prepare(scene) {
    // In a fixed order, so that the file does not depend on which node was painted first.
    const nodes = inTreeOrder([...scene.withComponent(Paint.name)].filter(({ hidden }) => !hidden));
    const steps = nodes.map((node) => stepFor(scene, node));
    return (targets, output) => {
      for (const step of steps) step(targets, output);
    };
  },
};
