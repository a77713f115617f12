import { isInlineReference, own } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { TimeScale, Transport } from "../../ui/index.ts";
import { type AssetSession, MAIN_RECORD, openSelfSaving } from "../asset-editor/editor.tsx";
import { type Animating, animating, animationRootOf, firstClipOf } from "./animating.ts";
import { animatorOf } from "./animator.ts";
import type { ClipValues } from "./clip.ts";
import type { ChosenKey } from "./key-edits.ts";
import type { OpenClip } from "./open-clip.ts";

/** A pose of no length still needs a ruler. */
const SHORTEST_RULER = 0.5;

/** What the Animation panel must not lose when it is docked elsewhere. */
export class PanelState {
  readonly animating: Animating;
  readonly transport = new Transport();
  readonly scale = new TimeScale();
  readonly view = new Cell<"sheet" | "curves">("sheet");
  /** The track that the curves show. */
  readonly row = new Cell(0);
  /** The node whose clips are on offer. */
  readonly root = new Cell<SceneNode | undefined>(undefined);
  readonly file = new Cell<AssetSession | undefined>(undefined);
  copied: readonly ChosenKey[] = [];
  /** While keys are dragged, the ruler keeps its length, or they would slip from under the pointer. */
  isDragging = false;
  private users = 0;
  private stopFollowing: Dispose | undefined;
  private closeFile: Dispose | undefined;

  constructor(readonly editor: Editor) {
    this.animating = editor.service(animating);
  }

  get clip(): OpenClip | undefined {
    return this.animating.clip.value;
  }

  get values(): ClipValues | undefined {
    return this.clip?.values;
  }

  /** The scene is posed only while a panel shows why. */
  use(): Dispose {
    this.users++;
    this.stopFollowing ??= this.follow();
    return () =>
      queueMicrotask(() => {
        if (--this.users > 0) return;
        this.animating.close();
        this.stopFollowing?.();
        this.stopFollowing = undefined;
      });
  }

  fitRuler(): void {
    const length = Math.max(this.values?.duration ?? 0, SHORTEST_RULER);
    if (this.isDragging) return;
    this.transport.length.set(length);
    this.scale.setLength(length);
  }

  private follow(): Dispose {
    const { editor, animating: service, transport } = this;
    const followSelection = (): void => queueMicrotask(() => this.users > 0 && this.followSelection());
    this.followSelection();
    this.followClip();
    transport.seek(service.time.value);
    return disposeAll(
      editor.selectionChanged.subscribe(followSelection),
      editor.sceneChanged.subscribe(
        ({ regrouped, resources }) => regrouped.size + resources.length > 0 && followSelection(),
      ),
      editor.statusChanged.subscribe(followSelection),
      service.clip.subscribe(() => this.followClip()),
      service.changed.subscribe(() => this.fitRuler()),
      service.time.subscribe((time) => time === transport.position || transport.seek(time)),
      service.isPreviewing.subscribe((isOn) => isOn || transport.playing.set(false)),
      editor.running.subscribe(() => transport.playing.set(false)),
      transport.time.subscribe(() => this.clip && service.seek(transport.position)),
    );
  }

  /** With nothing selected, the clip stays open. */
  private followSelection(): void {
    const { scene, selection, document } = this.editor.tab;
    if (document.openTransaction) return;
    const { active } = selection;
    const root = active ? (animationRootOf(scene, active) ?? active) : this.clip?.root;
    this.root.set(root);
    if (root === this.clip?.root) return;
    const name = root && firstClipOf(scene, root);
    if (root && name !== undefined) this.animating.open(root, name);
    else this.animating.close();
  }

  private followClip(): void {
    const { clip, editor } = this;
    this.closeFile?.();
    this.closeFile = undefined;
    this.file.set(undefined);
    if (!clip) return;
    this.root.set(clip.root);
    this.fitRuler();
    const reference = own(animatorOf(clip.root).clips, clip.name);
    if (!reference || isInlineReference(reference)) return;
    const open = async (): Promise<void> => {
      const path = await editor.project.ids.resolve(reference);
      const [file, close] = path === undefined ? [] : await openSelfSaving(editor, path);
      if (this.clip !== clip || !file) return close?.();
      this.closeFile = close;
      clip.file = { document: file.document, id: MAIN_RECORD };
      this.file.set(file);
    };
    editor.project.work.run("Opening the clip", open).catch((error: unknown) => editor.log.failure(error));
  }
}

export const panelState = defineService((editor) => new PanelState(editor));
