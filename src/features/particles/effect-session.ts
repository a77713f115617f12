import { Box3 } from "three";
import type { NodeRecord } from "../../document/index.ts";
import { Cell, disposeAll, UserError } from "../../plugin/index.ts";
import { type PreviewWorld, type ToolContext, Transport } from "../../ui/index.ts";
import { AssetSession, MAIN_RECORD, resourceStore } from "../asset-editor/editor.tsx";
import { ParticleEffect, Particles } from "./effect.ts";
import { EffectEditing, NO_SOLO } from "./effect-editing.ts";
import { roughBounds } from "./motion.ts";
import type { Plan } from "./plan.ts";
import { rehearsalOf } from "./rehearsal.ts";

/** An effect's file, open in its own editor. */
export type EffectSession = AssetSession & {
  readonly editing: EffectEditing;
  readonly preview: PreviewWorld;
  readonly night: Cell<boolean>;
};

const NIGHT: readonly NodeRecord[] = [
  {
    id: "night",
    components: {
      Environment: { zenith: "#05070f", horizon: "#141a2b", ground: "#0b0d13", ambient: 0.12 },
      // The default threshold is set for sunlit white, and a flame is far dimmer than that.
      Rendering: { bloom: true, bloomThreshold: 0.3 },
    },
  },
  {
    id: "moon",
    rotation: [-50, -50, 0],
    components: { DirectionalLight: { color: "#a9c2ff", intensity: 0.25 } },
  },
];

/** The preview's floor lies under this. It is at the node, unless much of the effect is below that. */
function extentOf(plan: Plan): Box3 {
  const bounds = roughBounds(plan).union(new Box3().setFromArray([-0.3, 0, -0.3, 0.3, 0.6, 0.3]));
  if (-bounds.min.y < bounds.max.y * 0.6) bounds.min.y = 0;
  return bounds;
}

export async function openEffect(context: ToolContext): Promise<EffectSession> {
  const { editor, signal } = context;
  const preview = context.preview as PreviewWorld;
  const file = await AssetSession.open(context, resourceStore(editor));
  if (file.main.type !== ParticleEffect.name) {
    file.dispose();
    throw new UserError(`${file.path} holds a ${file.main.type}, whatever its name says.`);
  }
  const [transport, solo, night] = [new Transport(), new Cell(NO_SOLO), new Cell(false)];
  const editing = new EffectEditing(editor, file.document, MAIN_RECORD, { transport, solo });
  const rehearse = (): void => {
    const node = preview.scene.requireNode("effect");
    const only = solo.value.size > 0 ? { node, tracks: solo.value } : undefined;
    rehearsalOf(preview.scene).set({ nodes: new Set([node]), time: transport.time.value, solo: only });
  };
  // The session stands in for its file, so the preview follows each edit as the scene does.
  const place = (): void => {
    const effect = { id: "effect", components: { [Particles.name]: { effect: { path: file.path } } } };
    preview.show([effect, ...(night.value ? NIGHT : [])]);
    rehearse();
  };
  let framed = "";
  const measure = (): void => {
    const tracks = editing.effect.tracks.map(({ name }) => name).join();
    preview.extent.copy(extentOf(editing.plan.value));
    // Only for other tracks: a camera that kept up with each edit would hide that something has grown.
    if (tracks !== framed) preview.keepInView();
    framed = tracks;
  };
  place();
  measure();
  transport.playing.set(true);
  const stop = disposeAll(
    editing.dispose,
    transport.time.subscribe(rehearse),
    solo.subscribe(rehearse),
    night.subscribe(place),
    editor.project.moved.subscribe(place),
    file.document.history.changed.subscribe(measure),
  );
  signal.addEventListener("abort", stop);
  return Object.assign(file, { editing, preview, night });
}
