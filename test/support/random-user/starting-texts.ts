import { expect } from "vitest";
import { writeScene } from "../../../src/document/index.ts";

/** Remembers what each document held when it was opened, to prove that undoing everything leads back there. */
export class StartingTexts {
  private readonly texts = new Map();

  constructor(editor) {
    this.editor = editor;
    const note = () => {
      for (const tab of editor.tabs.all.value)
        if (!this.texts.has(tab)) this.texts.set(tab, this.textOf(tab));
    };
    note();
    editor.tabs.all.subscribe(note);
  }

  /** A move is no step: it rewrites paths in the whole history, and so in where that starts. */
  followMove(from, to) {
    for (const [tab, text] of this.texts) this.texts.set(tab, text.replaceAll(`"${from}"`, `"${to}"`));
  }

  /** Undoes all of a tab's steps, and then redoes them. */
  expectUndoToLeadBack(tab) {
    const { document } = tab;
    const text = this.textOf(tab);
    const undone = [];
    while (document.history.position > 0) undone.push(this.undoIn(tab));
    expect(this.textOf(tab)).toBe(this.texts.get(tab));
    for (const each of undone.reverse()) each.redo();
    expect(this.textOf(tab)).toBe(text);
  }

  /** An Apply can't be undone until what came after it in the prefab is. Gives the document that took a step back. */
  private undoIn({ document }) {
    try {
      document.undo();
      return document;
    } catch (error) {
      const prefab = this.editor.tabs.all.value.find(({ path }) =>
        error.message.includes(`${path} has been changed`),
      );
      if (!prefab || prefab.document.history.position === 0) throw error;
      return this.undoIn(prefab);
    }
  }

  private textOf({ document }) {
    return writeScene(this.editor.registry, document, undefined);
  }
}
