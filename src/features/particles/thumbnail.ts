import { Box3 } from "three";
import { FILE_RESOURCES, type Scene } from "../../scene/index.ts";
import type { Thumbnailer } from "../../ui/index.ts";
import { photograph } from "../thumbnails/editor.tsx";
import { Particles } from "./effect.ts";
import { roughBounds } from "./motion.ts";
import { planOfNode } from "./plan.ts";
import { rehearsalOf } from "./rehearsal.ts";

/** A loop is shown in full swing, and an effect that plays once soon after it goes off. */
function pose(scene: Scene): Box3 {
  const node = scene.requireNode("effect");
  const plan = planOfNode(scene, node);
  if (!plan) return new Box3();
  const time = plan.effect.loop ? plan.longestLife + plan.length / 6 : plan.length / 8;
  rehearsalOf(scene).set({ nodes: new Set([node]), time });
  return roughBounds(plan);
}

export const photographEffect: Thumbnailer["render"] = async (editor, path, signal, uses) => {
  // First by itself, so that a broken file gives its error and no empty picture.
  await editor.project.assets.load(FILE_RESOURCES, path);
  const nodes = [{ id: "effect", components: { [Particles.name]: { effect: { path } } } }];
  return photograph(editor, { nodes, pose }, signal, uses);
};
