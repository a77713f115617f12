import { Box3, Matrix4 } from "three";
import { type AssetReference, createEmptyScene } from "../document/index.ts";
import { addNode } from "./edit-structure.ts";
import { applyPartTransform, type MeshPart } from "./mesh-part.ts";
import { Scene } from "./scene.ts";
import type { SceneNode } from "./scene-node.ts";
import { subtreeBounds } from "./traversal.ts";

export interface ModelPiece {
  readonly node: SceneNode;
  readonly part: MeshPart;
  /** Places the part's geometry within the model. */
  readonly matrix: Matrix4;
}

/** A model or prefab, placed once in a scene of its own, so that nesting, overrides and booleans work as anywhere. */
export class PlacedModel {
  readonly scene: Scene;
  private readonly root: SceneNode;

  /** With no source, as with a broken one, it is a placeholder. */
  constructor({ registry, templates, assets }: Scene, source: AssetReference | null) {
    const scene = new Scene(registry, createEmptyScene(registry, "3d"), templates, assets);
    const record = { id: "model", instance: source ?? { path: "(no model)" } };
    this.scene = scene;
    this.root = scene.document.transact("Place", (transaction) => addNode(transaction, scene, record));
  }

  /** Undefined unless it can't be read. */
  get problem(): string | undefined {
    const state = this.scene.instanceState(this.root);
    return state?.status === "failed" ? state.message : undefined;
  }

  get pieces(): ModelPiece[] {
    return [...this.scene.nodes.values()]
      .filter((node) => !node.hidden)
      .flatMap((node) =>
        node.parts
          .filter(({ bulk, picture }) => !bulk && !picture)
          .map((part) => ({ node, part, matrix: applyPartTransform(node.worldMatrix(new Matrix4()), part) })),
      );
  }

  get bounds(): Box3 {
    return new Box3().copy(subtreeBounds([this.root]));
  }

  dispose(): void {
    this.scene.dispose();
  }
}

/** Of a model that has loaded. */
export function boundsOfModel(scene: Scene, source: AssetReference | null): Box3 {
  const model = new PlacedModel(scene, source);
  const { bounds } = model;
  model.dispose();
  return bounds;
}
