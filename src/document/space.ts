/** A 3D scene is measured in metres. A 2D scene lies in the XY plane, and is measured in pixels. */
export type Space = "2d" | "3d";

export const SPACES = ["2d", "3d"] as const;

/** Whatever names no space suits both. */
export function suitsSpace(thing: { readonly space?: Space | undefined } | undefined, space: Space): boolean {
  return (thing?.space ?? space) === space;
}
