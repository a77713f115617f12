import { Matrix4, Vector3 } from "three";
import { own, readValues, type ValuesOf } from "../../document/index.ts";
import { columnsOf, orthonormalBasis, type Scene, type SceneNode } from "../../scene/index.ts";
import { ReflectionProbe } from "./schema.ts";

export interface PlacedProbe extends ValuesOf<typeof ReflectionProbe.fields> {
  readonly id: string;
  /** Its box's middle and turn, with no scale. */
  readonly toWorld: Matrix4;
  /** Of its box, in metres, with the node's scale. */
  readonly half: Vector3;
}

function place(node: SceneNode): PlacedProbe {
  const values = readValues(ReflectionProbe, own(node.record.components, ReflectionProbe.name));
  const matrix = node.worldMatrix();
  const middle = new Vector3(0, values.size[1] / 2, 0).applyMatrix4(matrix);
  const toWorld = orthonormalBasis(columnsOf(matrix), new Matrix4()).setPosition(middle);
  const half = new Vector3(...values.size)
    .multiply(new Vector3().setFromMatrixScale(matrix))
    .multiplyScalar(0.5);
  return { ...values, id: node.id, toWorld, half };
}

/** Those whose boxes are nearest a point. The largest comes first, so that a small one inside it is laid over it. */
export function placedProbes(scene: Scene, near: Readonly<Vector3>, most: number): PlacedProbe[] {
  const away = ({ toWorld, half }: PlacedProbe): number =>
    new Vector3().setFromMatrixPosition(toWorld).distanceTo(near) - half.length();
  const volume = ({ half }: PlacedProbe): number => half.x * half.y * half.z;
  const visible = [...scene.withComponent(ReflectionProbe.name)].filter((node) => !node.hidden).map(place);
  return visible
    .sort((a, b) => away(a) - away(b))
    .slice(0, most)
    .sort((a, b) => volume(b) - volume(a) || (a.id < b.id ? -1 : 1));
}
