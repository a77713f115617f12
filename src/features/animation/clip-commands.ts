import { z } from "zod";
import { type Json, own } from "../../document/index.ts";
import { type Command, defineCommand, type Editor, type SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { isWithin, type SceneNode, setComponent } from "../../scene/index.ts";
import { removeIfUnused } from "../resources/commands.ts";
import { shownValue } from "./animatable.ts";
import { animating, animationRootOf, firstClipOf } from "./animating.ts";
import { Animator, animatorOf } from "./animator.ts";
import { targetOf } from "./auto-key.ts";
import { AnimationClip, type ClipValues, LONGEST_CLIP } from "./clip.ts";
import { addClip, freeClipName, inlineClip, whyNotClipName } from "./clip-sources.ts";
import { withValueKeyed } from "./key-edits.ts";
import { nodeAt } from "./node-paths.ts";
import type { OpenClip } from "./open-clip.ts";
import { clipNamesOf } from "./playable-clips.ts";

const NO_CLIP = "Open a clip in the Animation panel first";
const TRANSFORM = ["position", "rotation", "scale"];

const needsClip = (editor: Editor): string | undefined =>
  editor.service(animating).clip.value ? undefined : NO_CLIP;

function requireClip(editor: Editor): OpenClip {
  const clip = editor.service(animating).clip.value;
  if (clip) return clip;
  throw new UserError(`${NO_CLIP}.`);
}

function rootFor({ scene, selection }: SceneTab, id: string | undefined): SceneNode {
  if (id !== undefined) return scene.requireNode(id);
  if (!selection.active) throw new UserError("Select the node to animate first.");
  return animationRootOf(scene, selection.active) ?? selection.active;
}

const open = defineCommand({
  id: "animation.open",
  title: "Open Clip",
  unlisted: true,
  args: z.strictObject({ id: z.string().optional(), clip: z.string().optional() }),
  run({ editor, tab }, { id, clip }) {
    const root = rootFor(tab, id);
    const [names, name] = [clipNamesOf(tab.scene, root), clip ?? firstClipOf(tab.scene, root)];
    if (name === undefined || !names.includes(name))
      throw new UserError(
        `"${root.label}" has no clip${name ? ` "${name}"` : ""}. It has ${names.slice(0, 12).join(", ") || "none"}.`,
      );
    editor.service(animating).open(root, name);
    editor.service(animating).seek(0);
  },
});

const newClip = defineCommand({
  id: "animation.newClip",
  title: "New Animation Clip",
  needsRest: true,
  args: z.strictObject({ id: z.string().optional(), name: z.string().optional() }),
  disabled: ({ tab }) => (tab.selection.active ? undefined : "Select the node to animate first"),
  run({ editor, tab }, { id, name: given }) {
    const [root, service] = [rootFor(tab, id), editor.service(animating)];
    const name = given ?? freeClipName(tab.scene, root, "Clip");
    const values = { duration: AnimationClip.fields.duration.default, tracks: [], events: [] };
    service.close();
    tab.document.transact(`Add the clip ${name}`, (transaction) =>
      addClip(transaction, tab.scene, root, name, values),
    );
    service.open(root, name);
    service.seek(0);
    service.autoKey.set(true);
    return name;
  },
});

/** With no name, the clip goes. */
function rename(editor: Editor, name: string | undefined): void {
  const { tab, root, name: old } = requireClip(editor);
  const { clips, autoplay } = animatorOf(root);
  if (!own(clips, old)) throw new UserError(`"${old}" belongs to the model.`);
  const refusal = name === undefined || name === old ? undefined : whyNotClipName(root, name);
  if (refusal) throw new UserError(`${refusal}.`);
  const entries = Object.entries(clips).flatMap(([key, clip]) =>
    key !== old ? [[key, clip]] : name ? [[name, clip]] : [],
  );
  const [service, inline] = [editor.service(animating), inlineClip(tab.scene, root, old)];
  service.close();
  tab.document.transact(`${name ? "Rename" : "Delete"} the clip ${old}`, (transaction) => {
    const changed = { clips: Object.fromEntries(entries), ...(autoplay === old && { autoplay: name ?? "" }) };
    setComponent(transaction, tab.scene, root, Animator.name, {
      ...own(root.record.components, Animator.name),
      ...changed,
    });
    transaction.flush();
    if (inline) removeIfUnused(transaction, tab.document, inline.id);
  });
  if (name) service.open(root, name);
}

function needsOwnClip(editor: Editor): string | undefined {
  return editor.service(animating).clip.value?.origin === "model"
    ? "It belongs to the model"
    : needsClip(editor);
}

const renameClip = defineCommand({
  id: "animation.renameClip",
  title: "Rename Clip…",
  needsRest: true,
  args: z.strictObject({ name: z.string().optional() }),
  disabled: needsOwnClip,
  async run({ editor, dialogs }, { name: given }) {
    const { root, name: initial } = requireClip(editor);
    const check = (text: string): string | undefined =>
      text === initial ? undefined : whyNotClipName(root, text);
    if (given === undefined && !dialogs) throw new UserError("Give the clip's new name.");
    const name =
      given ??
      (await dialogs?.askText({ title: "Rename Clip", label: "Name", initial, confirm: "Rename", check }));
    if (name !== undefined) rename(editor, name);
  },
});

const deleteClip = defineCommand({
  id: "animation.deleteClip",
  title: "Delete Clip",
  needsRest: true,
  disabled: needsOwnClip,
  run: ({ editor }) => rename(editor, undefined),
});

const seek = defineCommand({
  id: "animation.seek",
  title: "Move the Playhead",
  unlisted: true,
  args: z.strictObject({ time: z.number().min(0).max(LONGEST_CLIP) }),
  run({ editor }, { time }) {
    requireClip(editor);
    editor.service(animating).seek(time);
  },
});

function toggle(id: string, title: string, cell: "isPreviewing" | "autoKey"): Command {
  return defineCommand({
    id,
    title,
    args: z.strictObject({ on: z.boolean().optional() }),
    disabled: needsClip,
    checked: (editor) => editor.service(animating)[cell].value,
    run({ editor }, { on }) {
      requireClip(editor);
      const service = editor.service(animating);
      const isOn = on ?? !service[cell].value;
      service[cell].set(isOn);
      // Recording needs the pose on show.
      if (isOn) service.isPreviewing.set(true);
      else service.autoKey.set(false);
    },
  });
}

/** What a node already has tracks for. With none, a joint's rotation or any other node's transform. */
function usualPaths({ tab, root }: OpenClip, { tracks }: ClipValues, node: SceneNode): string[] {
  const paths = tracks
    .filter((track) => nodeAt(tab.scene, root, track.node) === node)
    .map(({ path }) => path);
  if (paths.length > 0) return paths;
  return tab.scene.rigs.withJoint(node).length > 0 ? ["rotation"] : TRANSFORM;
}

const key = defineCommand({
  id: "animation.key",
  title: "Key Selection",
  needsRest: true,
  args: z.strictObject({ ids: z.array(z.string()).optional(), path: z.string().optional() }),
  disabled: (editor) => needsClip(editor) ?? (editor.tab.selection.active ? undefined : "Select what to key"),
  run({ editor, tab: { scene, selection } }, { ids, path }) {
    const [clip, service] = [requireClip(editor), editor.service(animating)];
    const nodes = ids?.map((id) => scene.requireNode(id)) ?? selection.nodes;
    const outside = nodes.find((node) => !isWithin(node, clip.root));
    if (outside)
      throw new UserError(
        `"${outside.label}" is not "${clip.root.label}" or below it, so this clip can't move it.`,
      );
    const keyAll = (before: ClipValues): ClipValues => {
      let values = before;
      for (const node of nodes) {
        for (const one of path === undefined ? usualPaths(clip, before, node) : [path]) {
          const target = targetOf(scene, clip.root, node, one.split("."));
          const value = shownValue(scene.registry, node.record, one.split("."));
          if (!target || value === undefined)
            throw new UserError(`"${node.label}" has no "${one}" that can be animated.`);
          values = withValueKeyed(values, target, service.time.value, value as Json);
        }
      }
      return values;
    };
    clip.change(`Key ${path ?? (nodes.length === 1 ? nodes[0]?.label : `${nodes.length} nodes`)}`, keyAll);
    service.isPreviewing.set(true);
  },
});

export const clipCommands = [
  open,
  newClip,
  renameClip,
  deleteClip,
  seek,
  toggle("animation.preview", "Preview the Clip", "isPreviewing"),
  toggle("animation.autoKey", "Auto-key", "autoKey"),
  key,
].map((command): Command => ({ ...command, needsBrowser: true }));
