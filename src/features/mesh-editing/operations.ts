// Each operation takes a mesh and gives another, in the mesh's own space. Its `whyNot` gives a reason if it cannot
// apply to a selection. It throws a `UserError` for that reason, or for options that it cannot follow.
export { bevel, whyNotBevel } from "./bevel.ts";
export { bridge, whyNotBridge } from "./bridge.ts";
export { deleteElements, whyNotDelete } from "./delete-elements.ts";
export { detach, whyNotDetach } from "./detach.ts";
export { extrude, whyNotExtrude } from "./extrude.ts";
export { fill, whyNotFill } from "./fill.ts";
export { flip, whyNotFlip } from "./flip.ts";
export { inset, whyNotInset } from "./inset.ts";
export { knife, whyNotKnife } from "./knife.ts";
export { loopCut, whyNotLoopCut } from "./loop-cut.ts";
export { type MirrorOptions, mirror, whyNotMirror } from "./mirror.ts";
export { snapToGrid, whyNotSnapToGrid } from "./snap-to-grid.ts";
export { subdivide, whyNotSubdivide } from "./subdivide.ts";
export { weld, whyNotWeld } from "./weld.ts";
