import { resourceTable } from "../../document/index.ts";
import type { Amender } from "../../editor/index.ts";
import { ancestorsOf } from "../../scene/index.ts";
import { slotCount } from "../resources/commands.ts";
import { Animator, animatorOf } from "./animator.ts";
import { inlineClip, putClip } from "./clip-sources.ts";
import { namesTo, nodeAt } from "./node-paths.ts";
import { readClip } from "./playable-clips.ts";

/** Tracks name their nodes, so a rename is carried into the scene's clips. One that other nodes share must stay. */
export const followRenames: Amender = {
  id: "animation",
  amend({ tab: { scene, document }, nodes }) {
    const [animators, transaction] = [scene.withComponent(Animator.name), document.openTransaction];
    if (animators.size === 0 || !transaction) return;
    for (const { before, after } of nodes) {
      const node = before && after && before.name !== after.name && scene.node(after.id);
      if (!node) continue;
      for (const root of ancestorsOf(node).filter((above) => animators.has(above))) {
        const names = namesTo(root, node) as string[];
        const old = [...names.slice(0, -1), before.name || before.id];
        if (nodeAt(scene, root, old)) continue;
        for (const name of Object.keys(animatorOf(root).clips)) {
          const id = inlineClip(scene, root, name)?.id;
          const record = id === undefined ? undefined : transaction.get(resourceTable, id);
          if (!record || slotCount(document, record.id) > 1) continue;
          const clip = readClip(record);
          const tracks = clip.tracks.map((track) =>
            old.every((step, at) => step === track.node[at])
              ? { ...track, node: [...names, ...track.node.slice(old.length)] }
              : track,
          );
          if (tracks.some((track, at) => track !== clip.tracks[at]))
            putClip(transaction, record.id, { ...clip, tracks });
        }
      }
    }
  },
};
