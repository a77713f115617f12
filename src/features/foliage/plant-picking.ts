import { type Box3, Matrix4, Ray, Vector3 } from "three";
import { own } from "../../document/index.ts";
import type { Editor, Point, Rectangle } from "../../editor/index.ts";
import { boundsOfModel, PlacedModel, raycast, type SceneNode } from "../../scene/index.ts";
import { foliageOf } from "./component.ts";
import { createPlant, type Plant } from "./plant-list.ts";
import { forEachPlant } from "./read-cells.ts";

export function matrixOf({ position, rotation, scale }: Plant, target = new Matrix4()): Matrix4 {
  return target.compose(position, rotation, new Vector3().setScalar(scale));
}

/** By the kind's number. */
export function boundsOfKinds({ tab }: Editor, node: SceneNode): Map<number, Box3> {
  const kinds = Object.entries(foliageOf(node).kinds);
  return new Map(kinds.map(([key, { source }]) => [Number(key), boundsOfModel(tab.scene, source)]));
}

/** The instances that are drawn, and whose model's middle and radius pass a test, in the node's space. */
function plantsWhere(
  editor: Editor,
  node: SceneNode,
  test: (middle: Vector3, radius: number) => boolean,
  at: Point,
): Plant[] {
  const { camera, scene } = editor.tab;
  const { kinds, cells } = foliageOf(node);
  const eye = camera.rayAt(at).origin.applyMatrix4(node.worldMatrix().invert());
  const [bounds, plant, middle, found] = [
    boundsOfKinds(editor, node),
    createPlant(),
    new Vector3(),
    [] as Plant[],
  ];
  forEachPlant(scene.assets, cells, (list, index) => {
    const [box, kind] = [bounds.get(list.kindOf(index)), own(kinds, String(list.kindOf(index)))];
    const { position, rotation, scale } = list.read(index, plant);
    if (!box || !kind || (!camera.isOrthographic && position.distanceTo(eye) > kind.cullDistance)) return;
    box.getCenter(middle).multiplyScalar(scale).applyQuaternion(rotation).add(position);
    if (test(middle, (box.min.distanceTo(box.max) / 2) * scale)) found.push(list.read(index));
  });
  return found;
}

/** The instance whose triangles are under a pixel, unless something else is in front. */
export function plantAtPixel(editor: Editor, node: SceneNode, pixel: Point): Plant | undefined {
  const { camera, scene } = editor.tab;
  const [ray, toWorld] = [camera.rayAt(pixel), node.worldMatrix()];
  const local = ray.clone().applyMatrix4(toWorld.clone().invert());
  const near = plantsWhere(
    editor,
    node,
    (middle, radius) => local.distanceSqToPoint(middle) <= radius ** 2,
    pixel,
  );
  let nearest: { readonly plant?: Plant; readonly distance: number } = raycast(scene, ray) ?? {
    distance: Infinity,
  };
  for (const number of new Set(near.map(({ kind }) => kind))) {
    const model = new PlacedModel(scene, foliageOf(node).kinds[number]?.source ?? null);
    for (const plant of near.filter(({ kind }) => kind === number)) {
      const matrix = matrixOf(plant).premultiply(toWorld);
      const hit = raycast(model.scene, new Ray().copy(ray).applyMatrix4(matrix.clone().invert()));
      const distance = hit?.point.applyMatrix4(matrix).distanceTo(ray.origin) ?? Infinity;
      if (distance < nearest.distance) nearest = { plant, distance };
    }
    model.dispose();
  }
  return nearest.plant;
}

/** Those whose middles are within a rectangle of the view, hidden or not. */
export function plantsWithin(editor: Editor, node: SceneNode, rectangle: Rectangle): Plant[] {
  const toLocal = node.worldMatrix().invert();
  const planes = editor.tab.camera.frustumOf(rectangle).map((plane) => plane.applyMatrix4(toLocal));
  return plantsWhere(
    editor,
    node,
    (middle) => planes.every((plane) => plane.distanceToPoint(middle) >= 0),
    rectangle.min,
  );
}
