import { own } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell, UserError } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { Foliage, foliageOf, type Kind } from "./component.ts";

/** The number of the palette entry whose settings are shown, and which Single places. */
export const chosenKind = defineService(() => new Cell(0));

/** The one that the brush paints into: the selected one, or else the first. */
export function currentFoliage({ tab: { scene, selection } }: Editor): SceneNode | undefined {
  const all = [...scene.withComponent(Foliage.name)];
  return all.find((node) => selection.has(node)) ?? all.find((node) => !node.isInner);
}

export function requireFoliage(editor: Editor, id?: string): SceneNode {
  const node = id === undefined ? currentFoliage(editor) : editor.tab.scene.requireNode(id);
  if (!node) throw new UserError("The scene has no foliage.");
  if (!own(node.record.components, Foliage.name)) throw new UserError(`"${node.label}" is not foliage.`);
  return node;
}

export interface NumberedKind extends Kind {
  readonly number: number;
}

/** An instance holds its kind's number in 16 bits. */
export const LAST_KIND = 0xffff;

export function kindsOf(node: SceneNode | undefined): NumberedKind[] {
  return Object.entries(node ? foliageOf(node).kinds : {})
    .map(([key, kind]) => ({ ...kind, number: Number(key) }))
    .filter(({ number }) => Number.isInteger(number) && number >= 0 && number <= LAST_KIND);
}

export function chosenKindOf(editor: Editor): NumberedKind | undefined {
  const kinds = kindsOf(currentFoliage(editor));
  return kinds.find(({ number }) => number === editor.service(chosenKind).value) ?? kinds[0];
}

export function whyNoPalette(editor: Editor): string | undefined {
  const node = currentFoliage(editor);
  if (!node || kindsOf(node).length === 0)
    return "The palette is empty: add a model or a prefab in the Foliage panel";
  if (node.hidden) return `"${node.label}" is hidden`;
  return editor.tab.scene.isLocked(node) ? `"${node.label}" is locked` : undefined;
}

export function whyNoneTicked(editor: Editor): string | undefined {
  const isAnyTicked = kindsOf(currentFoliage(editor)).some(({ enabled }) => enabled);
  return whyNoPalette(editor) ?? (isAnyTicked ? undefined : "No entry of the palette is ticked");
}
