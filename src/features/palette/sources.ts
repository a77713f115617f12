import { type Action, commands, type Editor, listActions } from "../../editor/index.ts";
import { defineExtensionPoint } from "../../plugin/index.ts";
import { fileNameOf, folderOf, hasSuffix, SCENE_SUFFIX, SIDECAR_SUFFIX } from "../../project/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { bestMatches, createMatcher, lookOfNode } from "../../ui/index.ts";
import { recentActions } from "./recent-actions.ts";

export interface PaletteEntry {
  /** Unique within its source. */
  readonly key: string;
  readonly title: string;
  readonly icon?: string | undefined;
  readonly tint?: string | undefined;
  readonly detail?: string | undefined;
  readonly chord?: string | undefined;
  /** Why it can't be chosen now. */
  readonly disabled?: string | undefined;
  run(): unknown;
}

/** One group of the palette's results. */
export interface PaletteSource {
  readonly id: string;
  readonly title: string;
  /** A search that starts with this looks here alone. */
  readonly prefix: string;
  /** The best first. */
  search(editor: Editor, text: string, most: number): readonly PaletteEntry[];
}

export const paletteSources = defineExtensionPoint<PaletteSource>("palette sources", (source) => source.id);

const AFTER_TITLES = 4;

export const commandSource: PaletteSource = {
  id: "commands",
  title: "Commands",
  prefix: ">",
  search(editor, text, most) {
    const match = createMatcher(text);
    const recent = editor.service(recentActions);
    const whyNot = (action: Action): string | undefined => {
      const command = editor.registry.find(commands, action.command);
      return command && editor.whyDisabled(command);
    };
    const rankOf = (action: Action): number | undefined => {
      const rank = match(action.title) ?? (match(action.command) === undefined ? undefined : AFTER_TITLES);
      return rank === undefined ? undefined : rank * 2 + Number(whyNot(action) !== undefined);
    };
    const actions = recent.first(
      listActions(editor).filter(({ shown, command }) => shown && command !== "palette.open"),
    );
    return bestMatches(actions, rankOf, most).map((action) => ({
      key: action.key,
      title: action.title,
      icon: action.icon,
      chord: editor.keymap.chordFor(action.command, action.args),
      disabled: whyNot(action),
      run() {
        recent.note(action);
        return editor.invoke(action.command, action.args);
      },
    }));
  },
};

async function goToNode(editor: Editor, node: SceneNode): Promise<void> {
  await editor.invoke("selection.set", { ids: [node.id] });
  if (editor.registry.find(commands, "view.frame")) await editor.invoke("view.frame");
}

export const nodeSource: PaletteSource = {
  id: "nodes",
  title: "Nodes",
  prefix: "@",
  search(editor, text, most) {
    const match = createMatcher(text);
    const id = text.trim();
    const rankOf = (node: SceneNode): number | undefined => (node.id === id ? 0 : match(node.label));
    return bestMatches(editor.tab.scene.nodes.values(), rankOf, most).map((node) => ({
      ...lookOfNode(editor.tab.scene, node),
      key: node.id,
      title: node.label,
      detail: node.parent?.parent ? `in ${node.parent.label}` : undefined,
      run: () => goToNode(editor, node),
    }));
  },
};

export const assetSource: PaletteSource = {
  id: "assets",
  title: "Assets",
  prefix: "/",
  search(editor, text, most) {
    const match = createMatcher(text);
    const rankOf = (path: string): number | undefined => {
      if (hasSuffix(path, SIDECAR_SUFFIX) || match(path) === undefined) return undefined;
      return match(fileNameOf(path)) ?? AFTER_TITLES;
    };
    return bestMatches(editor.project.listing.value.keys(), rankOf, most).map((path) => ({
      key: path,
      title: fileNameOf(path),
      icon: hasSuffix(path, SCENE_SUFFIX) ? "scene" : "file",
      detail: folderOf(path),
      run: () => editor.invoke("asset.open", { path }),
    }));
  },
};
