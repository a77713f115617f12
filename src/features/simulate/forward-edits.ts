import { nodeTable, resourceTable } from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import { applyChange, type RunOptions, type WorldLink } from "../../simulation/index.ts";

export type Edits = Parameters<WorldLink["edit"]>[0];

/** Tells a running world of each edit that is made in its tab. */
export function forwardEdits(
  { document, scene }: SceneTab,
  { kind }: RunOptions,
  send: (edits: Edits) => void,
): Dispose {
  if (kind === "play")
    scene.setLiveValue = (id, path, value) => {
      // Shown at once, as a paused game sends no frame that would bring it.
      applyChange(scene, { set: id, path, value });
      send({ nodes: [], resources: [], values: [{ id, path, value: value ?? null }] });
    };
  return disposeAll(
    () => {
      if (kind === "play") scene.setLiveValue = undefined;
    },
    document.changed.subscribe((changes) => {
      if (!changes.touches(nodeTable) && !changes.touches(resourceTable)) return;
      send({
        nodes: changes.of(nodeTable).map(({ id, after }) => ({ id, after })),
        resources: changes.of(resourceTable).map(({ id, after }) => ({ id, after })),
      });
    }),
  );
}
