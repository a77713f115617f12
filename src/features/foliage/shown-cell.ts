import { Box3, Matrix4, Sphere, Vector3 } from "three";
import { createPlant, type PlantList } from "./plant-list.ts";

const [plant, matrix, scale] = [createPlant(), new Matrix4(), new Vector3()];

/** A cell as it is drawn. It never changes: an edit makes another. */
export class ShownCell {
  /** By the kind's number. */
  readonly counts = new Map<number, number>();
  /** Of the instances' origins. */
  readonly sphere: Sphere;
  readonly largestScale: number = 0;

  constructor(private readonly list: PlantList) {
    const [box, point] = [new Box3(), new Vector3()];
    for (let index = 0; index < list.count; index++) {
      this.counts.set(list.kindOf(index), (this.counts.get(list.kindOf(index)) ?? 0) + 1);
      box.expandByPoint(
        point.set(list.coordinate(index, 0), list.coordinate(index, 1), list.coordinate(index, 2)),
      );
      this.largestScale = Math.max(this.largestScale, list.scaleOf(index));
    }
    this.sphere = box.getBoundingSphere(new Sphere());
  }

  writeMatrices(kind: number, target: Float32Array, first: number): void {
    const { list } = this;
    for (let index = 0, at = first * 16; index < list.count; index++) {
      if (list.kindOf(index) !== kind) continue;
      list.read(index, plant);
      matrix.compose(plant.position, plant.rotation, scale.setScalar(plant.scale)).toArray(target, at);
      at += 16;
    }
  }
}
