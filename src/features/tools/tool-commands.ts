import { z } from "zod";
import { type Command, type CommandContext, defineCommand, type Editor } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { normalisePath } from "../../project/index.ts";
import { docking, type OpenTool, openTools, type Tool, type ToolSession, tools } from "../../ui/index.ts";

function activeTool(editor: Editor): OpenTool | undefined {
  const dock = editor.service(docking);
  return dock.find(dock.activeId)?.owner;
}

function requireOpen(editor: Editor, key: string | undefined): OpenTool {
  const open = key === undefined ? activeTool(editor) : editor.service(openTools).find(key);
  if (open) return open;
  throw new UserError(key === undefined ? "No tool has the focus." : `No open tool has the key "${key}".`);
}

function requireTool({ registry }: Editor, id: string): Tool {
  const tool = registry.find(tools, id);
  if (tool) return tool;
  const known = registry.all(tools).map((other) => other.id);
  throw new UserError(`There is no tool "${id}". There are: ${known.join(", ") || "none"}.`);
}

const lastSaves = new WeakMap<ToolSession, Promise<unknown>>();

function save(editor: Editor, { title, session }: OpenTool): Promise<unknown> {
  const saved = editor.project.work.run(`Saving ${title}`, async () => session.save?.());
  lastSaves.set(session, Promise.allSettled([saved]));
  return saved;
}

/** True if the tool's unsaved changes, if it has any, were saved or given up. */
async function mayDrop({ editor, dialogs }: CommandContext, open: OpenTool): Promise<boolean> {
  const { title, session } = open;
  // Someone who saves and closes at once must not be asked about what they have just saved.
  if (session.dirty?.value) await lastSaves.get(session);
  if (!session.dirty?.value) return true;
  if (!dialogs)
    throw new UserError(`${title} has unsaved changes. Save it, or close it with {"discard": true}.`);
  editor.service(docking).showTool(open);
  const choice = await dialogs.choose<"save" | "discard">({
    title: "Unsaved changes",
    message: `${title} has changes that are not saved.`,
    choices: [
      { id: "discard", label: "Discard Changes", tone: "danger" },
      ...(session.save ? [{ id: "save", label: "Save", tone: "primary" } as const] : []),
    ],
  });
  if (choice === "save") await save(editor, open);
  return choice === "discard" || (choice === "save" && !session.dirty.value);
}

export const openTool = defineCommand({
  id: "tool.open",
  title: "Open Tool",
  inTools: true,
  args: z.strictObject({ id: z.string(), path: z.string().optional(), line: z.int().min(1).optional() }),
  async run(context, { id, path: given, line }) {
    const { editor } = context;
    const tool = requireTool(editor, id);
    const path = given === undefined ? undefined : normalisePath(given);
    const earlier = tool.single ? editor.service(openTools).find(id) : undefined;
    const replacesEarlier = earlier && path !== undefined && earlier.address.path !== path;
    if (replacesEarlier && !(await mayDrop(context, earlier))) return undefined;
    const open = await editor.service(openTools).open(tool, path);
    if (!open) return undefined;
    editor.service(docking).showTool(open);
    if (line !== undefined) open.session.reveal?.(line);
    return open.address.key;
  },
});

export const saveTool = defineCommand({
  id: "tool.save",
  title: "Save Tool's File",
  args: z.strictObject({ key: z.string().optional() }),
  whileTyping: "always",
  async run({ editor, dialogs }, { key }) {
    const open = requireOpen(editor, key);
    if (open.session.save) await save(editor, open);
    // Mod+S in a tool that has nothing to save means what it means everywhere else.
    else if (dialogs) await editor.invoke("scene.save");
    else throw new UserError(`${open.title} has nothing to save.`);
  },
});

function stepInTool(step: "undo" | "redo", can: "canUndo" | "canRedo", title: string): Command {
  return defineCommand({
    id: `tool.${step}`,
    title,
    args: z.strictObject({ key: z.string().optional() }),
    whileTyping: "untouched",
    run({ editor }, { key }) {
      const { session } = requireOpen(editor, key);
      if (session[step] && session[can] !== false) return session[step]();
      return editor.remarked.emit(`Nothing to ${step} in this tool`);
    },
  });
}

export const undoInTool = stepInTool("undo", "canUndo", "Undo in Tool");
export const redoInTool = stepInTool("redo", "canRedo", "Redo in Tool");

export const closeTool = defineCommand({
  id: "tool.close",
  title: "Close Tool",
  args: z.strictObject({ key: z.string().optional(), discard: z.boolean().optional() }),
  async run(context, { key, discard }) {
    const open = requireOpen(context.editor, key);
    if (discard || (await mayDrop(context, open))) context.editor.service(openTools).close(open);
  },
});
