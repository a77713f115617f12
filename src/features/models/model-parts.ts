import type { Material, Node, Primitive } from "@gltf-transform/core";
import type { InstancedMesh } from "@gltf-transform/extensions";
import { type BufferGeometry, Matrix4, Quaternion, Vector3 } from "three";
import { type MeshPart, NO_PARTS } from "../../scene/index.ts";
import { ModelDeformations } from "./model-deformations.ts";
import { MODEL_MATERIAL, type ModelMaterial } from "./model-material.ts";
import { geometryOf, strokeOf } from "./primitive-geometry.ts";
import { applyMorphs, applySkin, jointMatrices, restWeightsOf } from "./rest-pose.ts";

export const GPU_INSTANCING = "EXT_mesh_gpu_instancing";

/** Makes the parts of one model's nodes. What the file shares is shared, so that it is drawn together. */
export class ModelParts {
  private readonly geometries = new Map<Primitive, BufferGeometry>();
  private readonly materials = new Map<Material | null, ModelMaterial[]>();

  private readonly deformations: ModelDeformations;

  /** `ids` are the inner ids of the nodes that are placed. */
  constructor(ids: ReadonlyMap<Node, string>) {
    this.deformations = new ModelDeformations(ids);
  }

  of(node: Node): readonly MeshPart[] {
    const primitives = node.getMesh()?.listPrimitives() ?? [];
    if (primitives.length === 0) return NO_PARTS;
    const parts = primitives.map((primitive) => ({
      geometry: posedGeometry(node, primitive) ?? this.sharedGeometry(primitive),
      material: this.materialOf(primitive),
      doubleSided: primitive.getMaterial()?.getDoubleSided() ?? false,
    }));
    const instancing = node.getExtension<InstancedMesh>(GPU_INSTANCING);
    if (!instancing) return this.deformed(node, parts, primitives);
    return instanceMatrices(instancing).flatMap((matrix) => parts.map((part) => ({ ...part, matrix })));
  }

  private deformed(
    node: Node,
    parts: readonly MeshPart[],
    primitives: readonly Primitive[],
  ): readonly MeshPart[] {
    const deformations = primitives.map((primitive) => this.deformations.of(node, primitive));
    // A mesh bends whole or not at all.
    if (deformations.includes(undefined)) return parts;
    return parts.map((part, at) => ({ ...part, deformation: deformations[at] }));
  }

  private sharedGeometry(primitive: Primitive): BufferGeometry {
    const geometry = this.geometries.get(primitive) ?? geometryOf(primitive);
    this.geometries.set(primitive, geometry);
    return geometry;
  }

  private materialOf(primitive: Primitive): ModelMaterial {
    const source = primitive.getMaterial();
    const vertexColors = primitive.getAttribute("COLOR_0") !== null;
    const tangents = primitive.getAttribute("TANGENT") !== null;
    const stroke = strokeOf(primitive);
    const variants = this.materials.get(source) ?? [];
    const known = variants.find(
      (other) =>
        other.vertexColors === vertexColors && other.tangents === tangents && other.stroke === stroke,
    );
    if (known) return known;
    const material: ModelMaterial = { embedded: MODEL_MATERIAL, source, vertexColors, tangents, stroke };
    this.materials.set(source, [...variants, material]);
    return material;
  }
}

/** The geometry as the node's skin and morph weights hold it at rest, if it has either. */
function posedGeometry(node: Node, primitive: Primitive): BufferGeometry | undefined {
  const skin = node.getSkin();
  const weights = restWeightsOf(node);
  const morphed = weights.some((weight) => weight !== 0);
  if (!skin && !morphed) return undefined;
  return geometryOf(primitive, (geometry) => {
    if (morphed) applyMorphs(geometry, primitive, weights);
    if (skin) applySkin(geometry, primitive, jointMatrices(node, skin));
  });
}

function instanceMatrices(instancing: InstancedMesh): Matrix4[] {
  const read = (semantic: string, index: number, otherwise: number[]): number[] =>
    instancing.getAttribute(semantic)?.getElement(index, []) ?? otherwise;
  const counts = new Set(instancing.listAttributes().map((accessor) => accessor.getCount()));
  if (counts.size > 1) throw new Error("the attributes of its instances differ in length");
  return Array.from({ length: [...counts][0] ?? 1 }, (_unused, index) =>
    new Matrix4().compose(
      new Vector3().fromArray(read("TRANSLATION", index, [0, 0, 0])),
      new Quaternion().fromArray(read("ROTATION", index, [0, 0, 0, 1])).normalize(),
      new Vector3().fromArray(read("SCALE", index, [1, 1, 1])),
    ),
  );
}
