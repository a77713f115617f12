// A blockout may have a mesh for every node. As objects of the glTF library, 100,000 such meshes take more than
// a gigabyte, so they are kept here as bare arrays and joined to the file after the library has written the rest.
import type { Document, GLTF, Material, Node } from "@gltf-transform/core";
import type { Vec3 } from "../../document/index.ts";
import type { GltfProjection } from "../../project/index.ts";
import type { MeshPart } from "../../scene/index.ts";
import { AccessorTable } from "./accessor-table.ts";
import { type BakedPart, bakePart } from "./bake-part.ts";
import type { GlbFile } from "./glb-file.ts";
import type { NodePlaces } from "./node-places.ts";
import { ProjectedParts } from "./projected-parts.ts";
import { tintedColors } from "./tinted-meshes.ts";

export interface PlainPart {
  readonly part: MeshPart;
  readonly material: Material | undefined;
  readonly projection: GltfProjection | undefined;
  /** Whether a texture follows the surface's own coordinates, and not projected ones. */
  readonly followsSurface: boolean;
  /** The size that its texture coordinates suit, where that may differ from its own. */
  readonly tiledSize?: Vec3 | undefined;
  /** Called once for each geometry and size. */
  readonly textureCoordinates?: (() => Float32Array | undefined) | undefined;
}

interface Primitive {
  readonly baked: BakedPart;
  readonly material: Material | undefined;
  readonly projection: GltfProjection | undefined;
}

/** The meshes that are made from parts. Equal geometry is stored once, and equal meshes are one mesh. */
export class PlainMeshes {
  private readonly baked = new Map<string, BakedPart>();
  private readonly primitivesByNode = new Map<Node, Primitive[]>();

  add(
    target: Node,
    { part, material, projection, followsSurface, tiledSize, textureCoordinates }: PlainPart,
  ): void {
    const { picture } = part;
    const crop = picture ? ` ${picture.region} ${picture.bitmap.width} ${picture.bitmap.height}` : "";
    const key = `${part.geometry.id} ${part.size ?? part.matrix?.elements ?? ""}${crop} ${tiledSize ?? part.size}`;
    let baked = this.baked.get(key);
    if (!baked) {
      const plain = bakePart(part);
      baked = { ...plain, uvs: textureCoordinates?.() ?? plain.uvs };
      this.baked.set(key, baked);
    }
    // A model may have none, and glTF allows no texture without them.
    if (followsSurface && !baked.uvs) {
      baked = { ...baked, uvs: new Float32Array((baked.positions.length / 3) * 2) };
      this.baked.set(key, baked);
    }
    if (baked.positions.length === 0 || baked.indices?.length === 0) return;
    const primitive = { baked, material, projection };
    if (!this.primitivesByNode.get(target)?.push(primitive)) this.primitivesByNode.set(target, [primitive]);
  }

  /** As `GltfOutput.tint`. */
  tint(target: Node, corners: Float32Array): boolean {
    const primitives = this.primitivesByNode.get(target) ?? [];
    const colors = tintedColors(
      primitives.map(({ baked }) => ({ ...baked, count: baked.positions.length / 3 })),
      corners,
    );
    if (!colors) return false;
    this.primitivesByNode.set(
      target,
      primitives.map((primitive, index) => ({
        ...primitive,
        baked: { ...primitive.baked, colors: colors[index] },
      })),
    );
    return true;
  }

  /** `file` is `document` as the library wrote it, which lists nodes and materials in the document's order. */
  joinTo(file: GlbFile, document: Document, places: NodePlaces, warn: (message: string) => void): void {
    const root = document.getRoot();
    const projected = this.projectedParts(root.listNodes(), places);
    const materialIndices = new Map(root.listMaterials().map((material, index) => [material, index]));
    const table = new AccessorTable(file);
    const meshes = file.json.meshes ?? [];
    const meshIndices = new Map<string, number>();
    root.listNodes().forEach((node, index) => {
      const primitives = this.primitivesByNode.get(node)?.map(({ baked, material, projection }) => ({
        ...describe(projection ? projected.at(baked, projection, places.worldOf(index)) : baked, table),
        material: material && materialIndices.get(material),
      }));
      if (!primitives) return;
      const key = primitives
        .map(({ attributes, material }) => `${Object.values(attributes)} ${material}`)
        .join();
      const mesh = meshIndices.get(key) ?? meshes.push({ name: node.getName(), primitives }) - 1;
      meshIndices.set(key, mesh);
      (file.json.nodes?.[index] as GLTF.INode).mesh = mesh;
    });
    table.finish();
    if (meshes.length > 0) file.json.meshes = meshes;
    for (const loss of projected.losses()) warn(loss);
  }

  private projectedParts(nodes: readonly Node[], places: NodePlaces): ProjectedParts {
    const projected = new ProjectedParts();
    nodes.forEach((node, index) => {
      for (const { baked, projection } of this.primitivesByNode.get(node) ?? [])
        if (projection) projected.expect(baked, projection, places.worldOf(index), node.getName());
    });
    return projected;
  }
}

function describe(
  { positions, normals, uvs, secondUvs, colors, indices }: BakedPart,
  table: AccessorTable,
): GLTF.IMeshPrimitive {
  return {
    attributes: {
      POSITION: table.add(positions, 3),
      ...(normals && { NORMAL: table.add(normals, 3) }),
      ...(uvs && { TEXCOORD_0: table.add(uvs, 2) }),
      ...(secondUvs && { TEXCOORD_1: table.add(secondUvs, 2) }),
      ...(colors && { COLOR_0: table.add(colors.values, colors.size) }),
    },
    indices: indices && table.add(indices, 1),
  };
}
