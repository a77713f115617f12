import type { LiveEdit, PanelDrag } from "../../ui/index.ts";

/** A drag that commits its edit on release, and takes it back if cancelled. */
export function dragOf({ commit, cancel }: LiveEdit, move: PanelDrag["move"]): PanelDrag {
  return { move, release: commit, cancel };
}
