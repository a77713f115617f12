import type { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";

export interface Turn {
  readonly axis: Vector3;
  readonly degrees: number;
}

/** All that a drag has done since it began. It is always applied to the poses that the nodes had then. */
export type Delta =
  | {
      readonly kind: "move";
      /** Metres along each of the gizmo's axes. */
      readonly along: Vec3;
      /** True to send each node along its own axes instead. */
      readonly ownAxes: boolean;
      /** A turn about the pivot on the way, to stand on a slope. */
      readonly turn?: Turn | undefined;
    }
  | ({ readonly kind: "rotate" } & Turn)
  | { readonly kind: "scale"; readonly factors: Vec3 };

export function changesNothing(delta: Delta): boolean {
  if (delta.kind === "move") return !delta.turn && delta.along.every((metres) => metres === 0);
  return delta.kind === "rotate" ? delta.degrees % 360 === 0 : delta.factors.every((factor) => factor === 1);
}
