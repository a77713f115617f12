// Where the clip that is open lives, and so where its edits go.
import {
  type Document,
  isInlineReference,
  own,
  type ResourceRecord,
  randomId,
  resourceTable,
  splitResourceId,
  type Transaction,
} from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type Scene, type SceneNode, setComponent } from "../../scene/index.ts";
import { Animator, animatorOf } from "./animator.ts";
import { AnimationClip, type ClipValues } from "./clip.ts";
import { clipNamesOf } from "./playable-clips.ts";

export interface ClipRecordPlace {
  readonly document: Document;
  readonly id: string;
}

/** Undefined for a clip of a model, of a file or of a prefab. */
export function inlineClip(scene: Scene, root: SceneNode, name: string): ClipRecordPlace | undefined {
  const reference = own(animatorOf(root).clips, name);
  if (!reference || !isInlineReference(reference) || splitResourceId(reference.res).path !== undefined)
    return undefined;
  return { document: scene.document, id: reference.res };
}

export function freeClipName(scene: Scene, root: SceneNode, wanted: string): string {
  const taken = new Set(clipNamesOf(scene, root));
  const stem = wanted.replaceAll(".", "_");
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  return name;
}

export function whyNotClipName(root: SceneNode, name: string): string | undefined {
  if (name.trim() === "") return "A clip needs a name";
  if (name.includes(".") || name in Object.prototype) return `A clip can't be named "${name}"`;
  return own(animatorOf(root).clips, name) === undefined
    ? undefined
    : `"${root.label}" already has a clip "${name}"`;
}

export function putClip(transaction: Transaction, id: string, values: ClipValues): void {
  const record = transaction.get(resourceTable, id) ?? { id, type: AnimationClip.name };
  transaction.put(resourceTable, { ...record, ...values } as ResourceRecord);
}

/** Adds an inline clip to a node, and an Animator if it has none. Gives the resource's id. */
export function addClip(
  transaction: Transaction,
  scene: Scene,
  root: SceneNode,
  name: string,
  values: ClipValues,
): string {
  const refusal = whyNotClipName(root, name);
  if (refusal) throw new UserError(`${refusal}.`);
  const id = randomId();
  const stored = own((scene.authoredRecord(root.id) ?? root.record).components, Animator.name);
  putClip(transaction, id, values);
  setComponent(transaction, scene, root, Animator.name, {
    ...stored,
    clips: { ...animatorOf(root).clips, [name]: { res: id } },
  });
  return id;
}
