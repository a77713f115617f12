import { BufferAttribute, Matrix4 } from "three";
import type { Json } from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";
import { type GltfCopies, type GltfSceneWriter, gltfComponentWriters } from "../../project/index.ts";
import {
  isEmbeddedMaterial,
  type MeshPart,
  type ModelPiece,
  PlacedModel,
  type Scene,
  type SceneNode,
  StrokeGeometry,
} from "../../scene/index.ts";
import { Foliage, foliageOf, nameOfKind } from "./component.ts";
import { kindsOf } from "./foliage-targets.ts";
import { createPlant } from "./plant-list.ts";
import { countPlants, forEachPlant } from "./read-cells.ts";

/** A part in its model's space, with the texture coordinates that its component would export. */
function partOf({ node, part, matrix }: ModelPiece, registry: Registry): MeshPart {
  const uvs = Object.entries(node.record.components ?? {})
    .map(([component, stored]) =>
      registry.find(gltfComponentWriters, component)?.textureCoordinates?.(stored, part),
    )
    .find((found) => found !== undefined);
  const geometry = uvs
    ? part.geometry.clone().setAttribute("uv", new BufferAttribute(uvs, 2))
    : part.geometry;
  return { geometry, material: part.material, ...(!matrix.equals(new Matrix4()) && { matrix }) };
}

function shownFoliage(scene: Scene): SceneNode[] {
  return [...scene.withComponent(Foliage.name)].filter((node) => !node.hidden);
}

function posesOf(scene: Scene, node: SceneNode): Map<number, Omit<GltfCopies, "name" | "parts">> {
  const [{ cells }, plant] = [foliageOf(node), createPlant()];
  const poses = new Map(
    Array.from(countPlants(scene.assets, cells), ([kind, count]) => {
      const [translations, scales] = [new Float32Array(count * 3), new Float32Array(count * 3)];
      return [kind, { translations, rotations: new Float32Array(count * 4), scales, filled: 0 }];
    }),
  );
  forEachPlant(scene.assets, cells, (list, index) => {
    const target = poses.get(list.read(index, plant).kind);
    if (!target) return;
    const at = target.filled++;
    plant.position.toArray(target.translations, at * 3);
    plant.rotation.toArray(target.rotations, at * 4);
    target.scales.fill(plant.scale, at * 3, at * 3 + 3);
  });
  return poses;
}

export const foliageWriter: GltfSceneWriter = {
  id: "foliage",
  async load(scene, loaded) {
    const models = shownFoliage(scene).flatMap((node) =>
      kindsOf(node).map(({ source }) => new PlacedModel(scene, source)),
    );
    await loaded();
    const materials = models.flatMap(({ pieces }) => pieces.map(({ part }) => part.material));
    for (const model of models) model.dispose();
    return materials.filter((material) => !isEmbeddedMaterial(material)) as Json[];
  },
  prepare(scene) {
    const entries = shownFoliage(scene).flatMap((node) => {
      const poses = posesOf(scene, node);
      return kindsOf(node).flatMap((kind) => {
        const [placed, model] = [poses.get(kind.number), new PlacedModel(scene, kind.source)];
        const solid = model.pieces.filter(({ part }) => !(part.geometry instanceof StrokeGeometry));
        const [parts, { problem }] = [solid.map((piece) => partOf(piece, scene.registry)), model];
        model.dispose();
        return placed
          ? { id: node.id, kind, problem, copies: { ...placed, name: nameOfKind(kind), parts } }
          : [];
      });
    });
    return (nodes, output) => {
      for (const { id, kind, problem, copies } of entries) {
        const target = nodes.get(id);
        if (problem !== undefined) output.fail(`${problem} Its foliage is left out.`);
        else if (target) output.addCopies(target, copies);
        if (kind.wind > 0)
          output.warn("glTF has no wind: foliage stands still, and its settings are only in extras.");
      }
    };
  },
};
