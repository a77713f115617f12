import { isInlineReference, resourceKey, splitResourceId } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll, messageOf } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { openTools } from "../../ui/index.ts";
import { AssetSession, MAIN_RECORD, resourceStore } from "../asset-editor/editor.tsx";
import { ParticleEffect } from "./effect.ts";
import { EffectEditing } from "./effect-editing.ts";
import { particlesOf } from "./plan.ts";
import { rehearser } from "./rehearser.ts";

export type Selected =
  /** `file` is there unless the effect is inline. */
  | { readonly editing: EffectEditing; readonly file?: AssetSession }
  | { readonly editing?: undefined; readonly title: string; readonly advice: string };

const NOTHING: Selected = {
  title: "No effect is selected",
  advice: "Select a node with Particles, or add one from Create › Particles.",
};

/** The selected node's effect, open for editing for as long as a panel shows it. */
export class SelectedEffect {
  readonly current = new Cell<Selected>(NOTHING);
  private users = 0;
  private stopFollowing: Dispose | undefined;
  /** Differs whenever something else has to be opened. */
  private subject: readonly unknown[] = [];
  private close: Dispose | undefined;
  /** Files with edits that could not be saved. They stay open, so that nothing is lost. */
  private readonly unsaved = new Set<AssetSession>();

  constructor(private readonly editor: Editor) {}

  use(): Dispose {
    const { editor } = this;
    const causes = [editor.service(rehearser).lead, editor.sceneChanged, editor.service(openTools).all];
    this.users++;
    this.stopFollowing ??= disposeAll(...causes.map((cause) => cause.subscribe(() => this.follow())));
    this.follow();
    // Docking mounts a panel afresh, which must not cost it its zoom and its history.
    return () => queueMicrotask(() => --this.users === 0 && this.release());
  }

  private release(): void {
    this.stopFollowing?.();
    this.stopFollowing = undefined;
    this.subject = [];
    this.show(NOTHING);
  }

  private follow(): void {
    const { editor } = this;
    const node = editor.service(rehearser).lead.value;
    const effect = node && particlesOf(node).effect;
    const state = effect ? editor.tab.scene.resources.stateOf(effect) : undefined;
    const tools = effect && !isInlineReference(effect) && editor.service(openTools).all.value;
    const subject = [editor.tab, node === undefined, effect && resourceKey(effect), state?.status, tools];
    if (subject.every((part, index) => part === this.subject[index])) return;
    this.subject = subject;
    this.show(this.select(node));
  }

  private select(node: SceneNode | undefined): Selected {
    const { editor, subject } = this;
    if (!node) return NOTHING;
    const { effect } = particlesOf(node);
    if (!effect)
      return { title: "This node has no effect", advice: "Give it one under Particles in the Inspector." };
    const state = editor.tab.scene.resources.stateOf(effect);
    const broken = (advice: string): Selected => ({ title: "The effect can't be opened", advice });
    if (state.status === "failed") return broken(state.message);
    if (state.status === "ready" && state.content.type !== ParticleEffect.name)
      return broken(`It is a ${state.content.type}.`);
    if (isInlineReference(effect)) {
      const { path } = splitResourceId(effect.res);
      if (path !== undefined)
        return { title: "The effect is part of a prefab", advice: `Open ${path} to edit it.` };
      return {
        editing: new EffectEditing(editor, editor.tab.document, effect.res, editor.service(rehearser)),
      };
    }
    const open = async (): Promise<void> => {
      const [file, close] = await this.openFile((await editor.project.ids.resolve(effect)) ?? "");
      if (this.subject !== subject) return close?.();
      this.show(
        { editing: new EffectEditing(editor, file.document, MAIN_RECORD, editor.service(rehearser)), file },
        close,
      );
    };
    if (state.status === "ready")
      editor.project.work
        .run("Opening the effect", open)
        .catch((error: unknown) => this.subject === subject && this.show(broken(messageOf(error))));
    return { title: "Opening the effect…", advice: "" };
  }

  /** A file that is open in its own editor is shared with that. Any other is saved at each step. */
  private async openFile(path: string): Promise<[AssetSession, Dispose?]> {
    const { editor, unsaved } = this;
    const sessions = editor.service(openTools).all.value.map(({ session }) => session);
    const shared = sessions.find((one) => one instanceof AssetSession && one.path === path);
    if (shared instanceof AssetSession) return [shared];
    const store = resourceStore(editor);
    const file =
      [...unsaved].find((one) => one.path === path) ??
      new AssetSession(editor, path, store, await store.read(path));
    unsaved.delete(file);
    let saving: Promise<unknown> = Promise.resolve();
    const stop = file.document.history.changed.subscribe(() => {
      // A save commits what is open, so one that a new drag has overtaken is left to that drag's end.
      const save = async (): Promise<unknown> =>
        file.dirty.value && !file.document.openTransaction && file.save();
      const earlier = saving;
      saving = editor.project.work
        .run(`Saving ${file.path}`, () => earlier.then(save))
        .catch((error: unknown) => editor.log.failure(error));
    });
    const close = (): void => {
      file.document.openTransaction?.cancel();
      stop();
      void saving.then(() => (file.dirty.value ? unsaved.add(file) : file.dispose()));
    };
    return [file, close];
  }

  private show(next: Selected, close?: Dispose): void {
    this.current.value.editing?.dispose();
    this.close?.();
    this.close = close;
    const { outlined } = this.editor.service(rehearser);
    outlined.set(next.editing?.choice.value.track);
    next.editing?.choice.subscribe(({ track }) => outlined.set(track));
    this.current.set(next);
  }
}

export const selectedEffect = defineService((editor) => new SelectedEffect(editor));
