// glTF has no material that mixes layers. Plain layers are mixed in the vertex colours, and each cell in which a
// textured layer has the largest share wears that layer's material.
import type { Accessor, Material, Node, Primitive } from "@gltf-transform/core";
import { Color, Vector3 } from "three";
import type { GltfComponentWriter, GltfOutput, GltfSceneWriter } from "../../project/index.ts";
import { writeSlot } from "../materials/commands.ts";
import { TEXTURE } from "../textures/schema.ts";
import { type Layer, Terrain } from "./component.ts";
import { type Ground, groundOf, readGround } from "./ground.ts";
import { squaresOf } from "./ground-colliders.ts";
import type { Area } from "./sheet.ts";

/** Small enough for 16-bit indices, and for an engine to cull. */
const PIECE_CELLS = 128;
const PLAIN = -1;

/** The cells of one piece that share a material, and the axis along which its texture is projected. */
interface CellGroup {
  readonly layer: number;
  readonly axis: number;
  readonly vertices: Map<number, number>;
  readonly indices: number[];
}

class TerrainWriter {
  private readonly layers: readonly Layer[];
  private readonly colors: readonly Color[];
  private readonly materials = new Map<number, Material>();

  constructor(
    private readonly ground: Ground,
    private readonly name: string,
    private readonly output: GltfOutput,
  ) {
    this.layers = ground.values.layers;
    this.colors = this.layers.map(({ color }) => new Color(color));
  }

  write(target: Node): void {
    const { ground, output } = this;
    const pieces = squaresOf(ground.whole, PIECE_CELLS);
    for (const area of pieces) {
      const groups = this.groupsIn(area);
      if (groups.length === 0) continue;
      const isAlone = pieces.length === 1 && !target.getMesh();
      const holder = isAlone
        ? target
        : output.addHolder(target, `${area.left / PIECE_CELLS} ${area.top / PIECE_CELLS}`);
      const mesh = output.document.createMesh(holder.getName());
      for (const group of groups) mesh.addPrimitive(this.primitiveOf(group));
      holder.setMesh(mesh);
    }
    if (this.materials.size > 1)
      output.warn(
        `glTF can't mix textures, so the textured layers of "${this.name}" end at the edges of its cells.`,
      );
  }

  private layerOf(column: number, row: number): number {
    const { ground, layers } = this;
    let [best, most] = [0, 0];
    for (let layer = 0; layer < layers.length; layer++) {
      const share = ground.shareOf(layer, column, row) + ground.shareOf(layer, column + 1, row + 1);
      if (share > most) [best, most] = [layer, share];
    }
    return layers[best]?.texture ? best : PLAIN;
  }

  private axisOf(column: number, row: number): number {
    const { x, y, z } = this.ground.normalAt(this.ground.xOf(column + 0.5), this.ground.zOf(row + 0.5));
    if (y >= Math.max(Math.abs(x), Math.abs(z))) return 1;
    return Math.abs(x) > Math.abs(z) ? 0 : 2;
  }

  private groupsIn({ left, top, right, bottom }: Area): CellGroup[] {
    const groups = new Map<number, CellGroup>();
    const width = this.ground.across + 1;
    const hasTextures = this.layers.some(({ texture }) => texture);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (this.ground.isHole(column, row)) continue;
        const layer = hasTextures ? this.layerOf(column, row) : PLAIN;
        const axis = layer === PLAIN ? 1 : this.axisOf(column, row);
        const group: CellGroup = groups.get(layer * 3 + axis) ?? {
          layer,
          axis,
          vertices: new Map(),
          indices: [],
        };
        groups.set(layer * 3 + axis, group);
        const [near, far] = [row * width + column, (row + 1) * width + column];
        for (const sample of [near, far, near + 1, far, far + 1, near + 1]) {
          if (!group.vertices.has(sample)) group.vertices.set(sample, group.vertices.size);
          group.indices.push(group.vertices.get(sample) as number);
        }
      }
    }
    return [...groups.values()];
  }

  private mixedColor(column: number, row: number, target: Vector3): Vector3 {
    let total = 0;
    target.set(0, 0, 0);
    this.colors.forEach(({ r, g, b }, layer) => {
      // The small share gives a colour to a corner that lies wholly under a texture.
      const share = this.layers[layer]?.texture ? 0 : this.ground.shareOf(layer, column, row) + 1e-7;
      target.set(target.x + r * share, target.y + g * share, target.z + b * share);
      total += share;
    });
    return target.divideScalar(total).clampScalar(0, 1);
  }

  private primitiveOf({ layer, axis, vertices, indices }: CellGroup): Primitive {
    const { ground } = this;
    const tileSize = this.layers[layer]?.tileSize;
    const [positions, normals] = [new Float32Array(vertices.size * 3), new Float32Array(vertices.size * 3)];
    const looks = new Float32Array(vertices.size * (tileSize ? 2 : 3));
    const vector = new Vector3();
    for (const [sample, index] of vertices) {
      const [column, row] = [sample % (ground.across + 1), Math.floor(sample / (ground.across + 1))];
      const [x, y, z] = [ground.xOf(column), ground.heights.value(column, row), ground.zOf(row)];
      vector.set(x, y, z).toArray(positions, index * 3);
      ground.normalOf(column, row, vector).toArray(normals, index * 3);
      if (tileSize) looks.set([(axis === 0 ? z : x) / tileSize, (axis === 1 ? z : -y) / tileSize], index * 2);
      else this.mixedColor(column, row, vector).toArray(looks, index * 3);
    }
    return this.output.document
      .createPrimitive()
      .setAttribute("POSITION", this.accessor("VEC3", positions))
      .setAttribute("NORMAL", this.accessor("VEC3", normals))
      .setAttribute(tileSize ? "TEXCOORD_0" : "COLOR_0", this.accessor(tileSize ? "VEC2" : "VEC3", looks))
      .setIndices(this.accessor("SCALAR", Uint16Array.from(indices)))
      .setMaterial(this.materialOf(layer));
  }

  private accessor(
    type: "SCALAR" | "VEC2" | "VEC3",
    array: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>,
  ): Accessor {
    const { document } = this.output;
    return document.createAccessor("", document.getRoot().listBuffers()[0]).setType(type).setArray(array);
  }

  private materialOf(index: number): Material {
    const known = this.materials.get(index);
    if (known) return known;
    const layer = this.layers[index];
    const material = this.output.document
      .createMaterial(layer ? `${this.name} ${layer.name}` : this.name)
      .setMetallicFactor(0)
      .setRoughnessFactor((layer ?? this.layers.find(({ texture }) => !texture))?.roughness ?? 1);
    this.materials.set(index, material);
    if (!layer) return material;
    const { r, g, b } = this.colors[index] as Color;
    writeSlot(
      { texture: layer.texture, repeat: [1, 1], offset: [0, 0], angle: 0 },
      true,
      (texture) => material.setBaseColorTexture(texture).getBaseColorTextureInfo(),
      this.output,
    );
    return material.setBaseColorFactor([r, g, b, 1]);
  }
}

export const terrainWriter: GltfComponentWriter = {
  component: Terrain.name,
  write(stored, target, output) {
    const ground = readGround(stored, output.assets);
    if (ground) new TerrainWriter(ground, target.getName(), output).write(target);
  },
};

/** Where nothing is drawn, nothing else has asked for the layers' textures. */
export const terrainTextureLoader: GltfSceneWriter = {
  id: "terrain",
  async load(scene, loaded) {
    for (const node of scene.withComponent(Terrain.name)) {
      for (const { texture } of groundOf(node, scene.assets)?.values.layers ?? [])
        if (texture) scene.assets.stateOf(TEXTURE, texture);
    }
    await loaded();
    return [];
  },
};
