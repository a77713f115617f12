import { z } from "zod";
import { decodeText } from "../../document/index.ts";
import { commands, defineCommand, type Editor } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { formatValue } from "./format-value.ts";
import { findNode, treeText } from "./scene-text.ts";

const MOST_CHARACTERS = 20_000;

function decodeUnlessBinary(bytes: Uint8Array, path: string): string | undefined {
  try {
    const text = decodeText(bytes, path);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

async function fileText({ project }: Editor, path: string): Promise<string> {
  const file = await project.files.read(path);
  if (!file) throw new UserError(`${path} does not exist.`);
  const text = decodeUnlessBinary(file.bytes, path)?.trimEnd();
  if (text === undefined)
    return `${path} is not text. It has ${file.bytes.length.toLocaleString("en")} bytes.`;
  const rest = text.length - MOST_CHARACTERS;
  if (rest <= 0) return text;
  return `${text.slice(0, MOST_CHARACTERS)}\n… ${rest.toLocaleString("en")} more characters are in ${path}`;
}

const tree = defineCommand({
  id: "console.tree",
  title: "Print the Node Tree",
  unlisted: true,
  args: z.strictObject({ target: z.string().optional() }),
  run({ tab }, { target = "" }) {
    const top = target === tab.path ? tab.scene.root : findNode(tab.scene, target);
    if (!top) throw new UserError(`${tab.title} has no node with the id or the path "${target}".`);
    const { size } = tab.scene.nodes;
    return treeText(
      top,
      `${tab.path ?? tab.title}  (${size.toLocaleString("en")} node${size === 1 ? "" : "s"})`,
    );
  },
});

const cat = defineCommand({
  id: "console.cat",
  title: "Print a File or Node",
  unlisted: true,
  args: z.strictObject({ target: z.string() }),
  async run({ editor, tab }, { target }) {
    const path = target.replace(/^\.?\//, "");
    const { listing } = editor.project;
    const node = listing.value.has(path) ? undefined : findNode(tab.scene, target);
    if (node === tab.scene.root) throw new UserError("cat needs a file's path, or a node's id or path.");
    if (node) return formatValue(editor.api.node(node.id), { depth: 32, items: 1000 });
    if (!listing.value.has(path)) await editor.project.refresh();
    if (listing.value.has(path)) return fileText(editor, path);
    throw new UserError(`"${target}" is no file of the project, and no node of ${tab.title}.`);
  },
});

const clear = defineCommand({
  id: "console.clear",
  title: "Clear Console",
  run: ({ editor }) => editor.log.clear(),
});

export const consoleCommands = definePlugin({
  id: "console/commands",
  activate: (context) => context.add(commands, tree, cat, clear),
});
