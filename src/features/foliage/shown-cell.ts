import { Box3, Sphere, Vector3 } from "three";
import type { PlantList } from "./plant-list.ts";

/** A cell as it is drawn. It never changes: an edit makes another. */
export class ShownCell {
  /** By the kind's number. */
  readonly counts: ReadonlyMap<number, number>;
  /** Of the instances' origins. */
  readonly sphere: Sphere;
  readonly largestScale: number = 0;

  constructor(private readonly list: PlantList) {
    const [box, point] = [new Box3(), new Vector3()];
    for (let index = 0; index < list.count; index++) {
      box.expandByPoint(
        point.set(list.coordinate(index, 0), list.coordinate(index, 1), list.coordinate(index, 2)),
      );
      this.largestScale = Math.max(this.largestScale, list.scaleOf(index));
    }
    this.counts = list.countKinds();
    this.sphere = box.getBoundingSphere(new Sphere());
  }

  writeMatrices(kind: number, target: Float32Array, first: number): void {
    const { list } = this;
    for (let index = 0, at = first * 16; index < list.count; index++) {
      if (list.kindOf(index) !== kind) continue;
      list.writeMatrix(index, target, at);
      at += 16;
    }
  }
}
