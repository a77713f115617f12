import { z } from "zod";
import { commands, defineCommand, keyBindings, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { chordLabel } from "../../ui/index.ts";
import { easing } from "../navigation/editor.tsx";
import { bookmarkStore } from "./bookmark-store.ts";

const SLOTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const slotArgument = z.strictObject({ slot: z.int().min(1).max(SLOTS.length) });

const store = defineCommand({
  id: "view.storeBookmark",
  title: "Store View",
  args: slotArgument,
  run({ editor, tab }, { slot }) {
    const stored = editor.service(bookmarkStore).set(tab, slot, tab.camera.pose);
    editor.remarked.emit(`Stored view ${slot}`);
    return editor.project.work.run("Storing the view", () => stored);
  },
});

const recall = defineCommand({
  id: "view.recallBookmark",
  title: "Recall View",
  args: slotArgument,
  run: ({ editor, tab }, { slot }) =>
    editor.project.work.run("Recalling the view", async () => {
      const pose = await editor.service(bookmarkStore).get(tab, slot);
      const chord = editor.keymap.chordFor(store.id, { slot });
      if (!pose)
        editor.remarked.emit(`View ${slot} is empty${chord ? `: ${chordLabel(chord)} stores it` : ""}`);
      else if (editor.tab === tab) editor.service(easing).start(pose);
      return pose !== undefined;
    }),
});

export const bookmarkEditor = definePlugin({
  id: "bookmarks/editor",
  requires: ["navigation/editor"],
  activate(context) {
    context.add(commands, store, recall);
    for (const [{ id: command, title }, held] of [
      [recall, ""],
      [store, "Shift+"],
    ] as const) {
      context.add(menuItems, { menu: "view", group: "7 bookmarks", submenu: command, label: title });
      for (const slot of SLOTS) {
        context.add(keyBindings, { chord: `${held}${slot}`, command, args: { slot } });
        context.add(menuItems, {
          menu: command,
          group: "",
          command,
          args: { slot },
          label: `Bookmark ${slot}`,
        });
      }
    }
  },
});
