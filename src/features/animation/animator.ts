import {
  defineComponent,
  defineResource,
  field,
  own,
  type ResourceRecord,
  type ResourceReference,
  readField,
  readValues,
  type ValuesOf,
} from "../../document/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { Blackboard } from "../blackboards/schema.ts";
import { GRAPH_FIELDS } from "../graph/schema.ts";
import { AnimationClip } from "./clip.ts";

export const AnimationGraph = defineResource({
  name: "AnimationGraph",
  icon: "animation-graph",
  omitDefaults: true,
  fields: {
    blackboard: field.resource({
      type: Blackboard.name,
      tooltip: "The keys that its conditions and blends read",
    }),
    ...GRAPH_FIELDS,
  },
});

/** On a model's instance, it can also play the clips of that model. */
export const Animator = defineComponent({
  name: "Animator",
  icon: "clip",
  tint: "green",
  omitDefaults: true,
  fields: {
    autoplay: field.string({
      editor: "clip-name",
      tooltip: "The clip that plays from the start, if there is no graph",
    }),
    loop: field.boolean({ default: true, tooltip: "Whether that clip repeats" }),
    speed: field.number({
      default: 1,
      min: -100,
      max: 100,
      step: 0.01,
      slider: false,
      tooltip: "Multiplies time for all that it plays",
    }),
    graph: field.resource({
      type: AnimationGraph.name,
      tooltip: "Chooses and blends clips by a blackboard's values",
    }),
    clips: field.map({
      of: field.resource({ type: AnimationClip.name }),
      tooltip: "By the names that scripts and graphs use. One hides a model's clip of the same name",
    }),
  },
});

export type AnimatorValues = ValuesOf<typeof Animator.fields>;

export function animatorOf({ record }: SceneNode): AnimatorValues {
  return readValues(Animator, own(record.components, Animator.name));
}

export function blackboardOf(graph: ResourceRecord): ResourceReference | null {
  return readField(AnimationGraph.fields.blackboard, graph.blackboard) as ResourceReference | null;
}
