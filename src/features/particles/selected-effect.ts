import { isInlineReference, resourceKey, splitResourceId } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll, messageOf } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { openTools } from "../../ui/index.ts";
import { type AssetSession, MAIN_RECORD, openSelfSaving } from "../asset-editor/editor.tsx";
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
class SelectedEffect {
  readonly current = new Cell<Selected>(NOTHING);
  private users = 0;
  private stopFollowing: Dispose | undefined;
  /** Differs whenever something else has to be opened. */
  private subject: readonly unknown[] = [];
  private close: Dispose | undefined;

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
      const [file, close] = await openSelfSaving(editor, (await editor.project.ids.resolve(effect)) ?? "");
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
