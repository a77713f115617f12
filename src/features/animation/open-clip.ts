import {
  isInlineReference,
  jsonEqual,
  own,
  type ResourceReference,
  resourceTable,
  type Transaction,
} from "../../document/index.ts";
import type { Editor, SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { animatorOf } from "./animator.ts";
import type { ClipValues } from "./clip.ts";
import { addClip, type ClipRecordPlace, freeClipName, inlineClip, putClip } from "./clip-sources.ts";
import { editableCopy } from "./imported-tracks.ts";
import { findClip, type PlayableClip, readClip } from "./playable-clips.ts";

/** An edit that shows as it goes and ends as one undo step. Once it is closed, it does nothing. */
export interface ClipEdit {
  readonly transaction: Transaction;
  /** `change` is always given the clip as it was when the edit began. */
  update(change: (before: ClipValues) => ClipValues): void;
}

const copies = new WeakMap<PlayableClip, ClipValues>();

/** One clip of one node, wherever it is kept. */
export class OpenClip {
  /** Set by whoever has opened the clip's own file. */
  file: ClipRecordPlace | undefined;
  private readonly openedFrom: ResourceReference | null | undefined;

  /** `copied` gets the name of the copy that an edit has made. */
  constructor(
    private readonly editor: Editor,
    readonly tab: SceneTab,
    readonly root: SceneNode,
    readonly name: string,
    private readonly copied: (name: string) => void,
  ) {
    this.openedFrom = this.reference;
  }

  /** True once its name leads elsewhere, as after Save as File, so that `file` is no longer right. */
  get hasMoved(): boolean {
    return !jsonEqual(this.openedFrom, this.reference);
  }

  private get reference(): ResourceReference | null | undefined {
    return own(animatorOf(this.root).clips, this.name);
  }

  get playable(): PlayableClip | undefined {
    return findClip(this.tab.scene, this.root, this.name);
  }

  /** A model's and a prefab's clips can't be changed from here, so an edit of one makes a copy. */
  get origin(): "inline" | "file" | "model" | "prefab" {
    const { reference } = this;
    if (!reference) return "model";
    if (!isInlineReference(reference)) return "file";
    return inlineClip(this.tab.scene, this.root, this.name) ? "inline" : "prefab";
  }

  get values(): ClipValues | undefined {
    const { playable, tab, root, reference } = this;
    const record = this.file
      ? this.file.document.get(resourceTable, this.file.id)
      : reference && tab.scene.resources.get(reference);
    if (!playable || reference) return playable && record ? readClip(record) : undefined;
    const copy = copies.get(playable) ?? editableCopy(tab.scene, root, playable);
    copies.set(playable, copy);
    return copy;
  }

  begin(label: string): ClipEdit {
    // Beginning cancels any edit in progress, so the clip is read after it.
    const transaction = this.document.begin(label);
    const before = this.values;
    let write: ((values: ClipValues) => void) | undefined;
    return {
      transaction,
      update: (change) => {
        if (!transaction.isOpen || !before) return;
        transaction.update(() => {
          write ??= this.writerIn(transaction);
          write(change(before));
        });
      },
    };
  }

  change(label: string, change: (before: ClipValues) => ClipValues): void {
    const edit = this.begin(label);
    edit.update(change);
    edit.transaction.commit();
  }

  /** The document whose history its edits join. */
  get document(): ClipRecordPlace["document"] {
    if (this.origin !== "file") return this.tab.document;
    if (this.file) return this.file.document;
    throw new UserError(`The file of "${this.name}" is not open yet.`);
  }

  /** The transaction must be of `document`. */
  writerIn(transaction: Transaction): (values: ClipValues) => void {
    const { tab, root, name } = this;
    let id = (this.file ?? inlineClip(tab.scene, root, name))?.id;
    return (values) => {
      if (id !== undefined) return putClip(transaction, id, values);
      const copy = freeClipName(tab.scene, root, `${name} copy`);
      id = addClip(transaction, tab.scene, root, copy, values);
      this.editor.remarked.emit(
        `"${name}" belongs to its ${this.origin}, so you are editing a copy: "${copy}".`,
      );
      transaction.flush();
      this.copied(copy);
    };
  }
}
