import { z } from "zod";
import { defineCommand, idsArgument, needsSelection, type SceneTab, targetsOf } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { mayBeScene, refuseToPlace } from "../../project/index.ts";
import { describeNodes, type SceneNode, topmost } from "../../scene/index.ts";
import { copyToText, pasteNodes, readClipping } from "./clipboard.ts";
import { duplicateNodes } from "./duplicate.ts";
import { deleteAndDeselect, warnOfShear } from "./edit-commands.ts";
import { groupNodes } from "./group.ts";

const onNodes = { args: z.strictObject({ ids: idsArgument }), disabled: needsSelection };

function someRoots(tab: SceneTab, ids: readonly string[] | undefined): SceneNode[] {
  const roots = topmost(targetsOf(tab, ids));
  if (roots.length === 0) throw new UserError('Select some nodes first, or pass {"ids": […]}.');
  return roots;
}

export const duplicate = defineCommand({
  id: "node.duplicate",
  title: "Duplicate",
  ...onNodes,
  run({ tab }, { ids }) {
    const nodes = someRoots(tab, ids);
    return tab.document.transact(`Duplicate ${describeNodes(nodes)}`, (transaction) => {
      const copies = duplicateNodes(transaction, tab.scene, nodes);
      tab.selection.setWithin(transaction, copies);
      return copies.map((node) => node.id);
    });
  },
});

export const group = defineCommand({
  id: "node.group",
  title: "Group",
  ...onNodes,
  run({ editor, tab }, { ids }) {
    const nodes = someRoots(tab, ids);
    const made = tab.document.transact(`Group ${describeNodes(nodes)}`, (transaction) => {
      const result = groupNodes(transaction, tab.scene, nodes);
      tab.selection.setWithin(transaction, [result.group]);
      return result;
    });
    warnOfShear(editor, made.sheared);
    return made.group.id;
  },
});

export const copy = defineCommand({
  id: "edit.copy",
  title: "Copy",
  ...onNodes,
  run({ editor, tab }, { ids }) {
    const nodes = someRoots(tab, ids);
    const text = copyToText(tab, nodes);
    editor.clipboard.write(text);
    editor.remarked.emit(`Copied ${describeNodes(nodes)}`);
    return text;
  },
});

export const cut = defineCommand({
  id: "edit.cut",
  title: "Cut",
  ...onNodes,
  run({ editor, tab }, { ids }) {
    const nodes = someRoots(tab, ids);
    const text = copyToText(tab, nodes);
    editor.clipboard.write(text);
    tab.document.transact(`Cut ${describeNodes(nodes)}`, (transaction) =>
      deleteAndDeselect(transaction, tab, nodes),
    );
    return text;
  },
});

export const paste = defineCommand({
  id: "edit.paste",
  title: "Paste",
  args: z.strictObject({ text: z.string().optional() }),
  async run({ editor, tab }, { text }) {
    const clipping = readClipping(text ?? (await editor.clipboard.read()));
    const scenes = clipping.nodes.map(({ instance }) => instance).filter(mayBeScene);
    if (scenes.length > 0)
      await refuseToPlace(editor.project, { path: tab.path, space: tab.scene.space }, scenes);
    return tab.document.transact("Paste", (transaction) => {
      const pasted = pasteNodes(transaction, tab, clipping);
      transaction.label = `Paste ${describeNodes(pasted)}`;
      tab.selection.setWithin(transaction, pasted);
      return pasted.map((node) => node.id);
    });
  },
});
