import { componentTypes, resourceTypes } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { blackboardSchema } from "../blackboards/schema.ts";
import { AnimationGraph, Animator } from "./animator.ts";
import { AnimationClip } from "./clip.ts";

export { AnimationClip, AnimationGraph, Animator };

export const animationSchema = definePlugin({
  id: "animation/schema",
  requires: [blackboardSchema.id],
  activate(context) {
    context.add(resourceTypes, AnimationClip, AnimationGraph);
    context.add(componentTypes, Animator);
  },
});
