import type { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";

/** All that a drag has done since it began. It is always applied to the poses that the nodes had then. */
export type Delta =
  | {
      readonly kind: "move";
      /** Metres along each of the gizmo's axes. */
      readonly along: Vec3;
      /** True to send each node along its own axes instead. */
      readonly ownAxes: boolean;
    }
  | { readonly kind: "rotate"; readonly axis: Vector3; readonly degrees: number }
  | { readonly kind: "scale"; readonly factors: Vec3 };

export function changesNothing(delta: Delta): boolean {
  if (delta.kind === "move") return delta.along.every((metres) => metres === 0);
  return delta.kind === "rotate" ? delta.degrees % 360 === 0 : delta.factors.every((factor) => factor === 1);
}
