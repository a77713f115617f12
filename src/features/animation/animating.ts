import { nodeTable, own, type Transaction } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll, Signal } from "../../plugin/index.ts";
import { ancestorsOf, type Scene, type SceneNode } from "../../scene/index.ts";
import { Animator, animatorOf } from "./animator.ts";
import { KeyRecording } from "./auto-key.ts";
import { ClipPreview } from "./clip-preview.ts";
import type { KeyId } from "./key-edits.ts";
import { OpenClip } from "./open-clip.ts";
import { clipNamesOf, modelClipsOf } from "./playable-clips.ts";

/** Any other command might take the preview's pose for the scene's own, so that is put away while it runs. */
const SEES_THE_POSE =
  /^(animation|selection|view|gizmo|panel|snap|layout|palette)\.|^(node\.set|edit\.(undo|redo))$/;

/** The node whose clips drive this one: the nearest that has an Animator or places a model with clips. */
export function animationRootOf(scene: Scene, node: SceneNode): SceneNode | undefined {
  return [node, ...ancestorsOf(node).reverse()].find(
    (above) => own(above.record.components, Animator.name) || modelClipsOf(scene, above).length > 0,
  );
}

/** The clip that is open, where its playhead is, and its pose in the scene. It knows no panel. */
export class Animating {
  readonly clip = new Cell<OpenClip | undefined>(undefined);
  readonly time = new Cell(0);
  readonly isPreviewing = new Cell(false);
  readonly autoKey = new Cell(false);
  readonly chosen = new Cell<ReadonlySet<KeyId>>(new Set());
  /** Fires when the open clip's values may have changed. */
  readonly changed = new Signal();
  private readonly preview = new ClipPreview();
  /** The clips that copies were made from, to go back to when a copy is undone. */
  private readonly originals = new Map<string, string>();
  private recording: KeyRecording | undefined;
  /** The edit that has added or moved nodes. What it then sets is no pose. */
  private restructuring: Transaction | undefined;
  private commandsRunning = 0;
  /** Set while an edit that was not keyed shows over the clip's pose. It lasts until the playhead moves. */
  private isOverlaid = false;
  private stopFollowing: Dispose | undefined;

  constructor(private readonly editor: Editor) {
    this.time.subscribe(() => this.show(true));
    this.isPreviewing.subscribe(() => this.show(true));
    editor.running.subscribe(() => this.show(true));
    editor.tabs.active.subscribe(() => this.close());
    editor.willRun.subscribe((id) => this.noteCommand(id, 1));
    editor.didRun.subscribe((id) => this.noteCommand(id, -1));
    for (const cell of [this.clip, this.autoKey, this.isPreviewing])
      cell.subscribe(() => editor.commandStateChanged.emit());
  }

  /** True while what is set in the scene becomes keys. */
  get isRecording(): boolean {
    return this.autoKey.value && this.preview.isShown;
  }

  open(root: SceneNode, name: string): void {
    const { tab } = this.editor;
    this.close();
    this.stopFollowing = disposeAll(
      tab.document.changed.subscribe((changes) => this.follow(changes.touches(nodeTable))),
      tab.scene.changed.subscribe(({ resources, regrouped }) => {
        if (regrouped.size > 0) this.restructuring = tab.document.openTransaction;
        // A file has loaded or changed. The scene is still telling of that, and can't be posed yet.
        if (resources.length + regrouped.size > 0) queueMicrotask(() => this.follow(false));
      }),
      tab.document.divertTo(
        (transaction, ...write) => this.recordingOf(transaction)?.take(...write) ?? false,
      ),
    );
    this.switchTo(root, name);
  }

  close(): void {
    this.stopFollowing?.();
    this.stopFollowing = undefined;
    this.originals.clear();
    this.clip.set(undefined);
    this.chosen.set(new Set());
    this.autoKey.set(false);
    this.isPreviewing.set(false);
  }

  seek(time: number): void {
    this.time.set(time);
    this.isPreviewing.set(true);
  }

  private switchTo(root: SceneNode, name: string): void {
    const copied = (copy: string): void => {
      this.originals.set(copy, name);
      this.switchTo(root, copy);
    };
    this.clip.set(new OpenClip(this.editor, this.editor.tab, root, name, copied));
    this.show();
    this.changed.emit();
  }

  private follow(nodesChanged: boolean): void {
    const clip = this.clip.value;
    if (!clip) return;
    const { tab, root, name } = clip;
    const now = tab.scene.node(root.id);
    const names = now ? clipNamesOf(tab.scene, now) : [];
    const next = [name, this.originals.get(name)].find((one) => one !== undefined && names.includes(one));
    // A model that is being read again has no clips meanwhile.
    if (now && next === undefined && tab.scene.instanceState(now)?.status === "loading") return;
    if (!now || next === undefined) this.close();
    else if (now !== root || next !== name || clip.hasMoved) this.switchTo(now, next);
    else {
      this.isOverlaid ||= nodesChanged;
      this.show(nodesChanged && this.autoKey.value);
      this.changed.emit();
    }
  }

  private show(afresh = false): void {
    const { editor, preview } = this;
    const clip = this.clip.value;
    const playable = clip?.playable;
    const isWanted =
      this.isPreviewing.value &&
      this.commandsRunning === 0 &&
      !editor.running.value &&
      !editor.tab.document.held;
    if (!isWanted || !playable || (afresh && this.isOverlaid)) preview.hide();
    if (afresh) this.isOverlaid = false;
    if (isWanted && clip && playable) preview.show(clip.tab.scene, clip.root, playable, this.time.value);
  }

  private noteCommand(id: string, change: 1 | -1): void {
    if (SEES_THE_POSE.test(id)) return;
    this.commandsRunning = Math.max(this.commandsRunning + change, 0);
    if (this.clip.value) this.show();
  }

  private recordingOf(transaction: Transaction): KeyRecording | undefined {
    const clip = this.clip.value;
    if (!this.isRecording || transaction === this.restructuring) return undefined;
    if (this.recording?.transaction === transaction) return this.recording;
    const values = clip?.values;
    this.recording = clip && values && new KeyRecording(clip, values, this.time.value, transaction);
    return this.recording;
  }
}

export const animating = defineService((editor) => new Animating(editor));

/** The clip that opens first for a node: the one that it plays, or else its first. */
export function firstClipOf(scene: Scene, root: SceneNode): string | undefined {
  const names = clipNamesOf(scene, root);
  return names.includes(animatorOf(root).autoplay) ? animatorOf(root).autoplay : names[0];
}
