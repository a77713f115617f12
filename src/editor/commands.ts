import type { z } from "zod";
import { defineExtensionPoint, UserError } from "../plugin/index.ts";
import type { Editor } from "./editor.ts";
import type { Dialogs } from "./host.ts";
import type { SceneTab } from "./scene-tab.ts";

export interface CommandContext {
  readonly editor: Editor;
  /** The tab that was active when the command began. */
  readonly tab: SceneTab;
  /** Present only when a person ran the command. A script gets an error where a person would be asked. */
  readonly dialogs: Dialogs | undefined;
}

export interface Command<Args = unknown> {
  readonly id: string;
  readonly title: string;
  /** What it does and gives, for a program that has no other manual, such as a client of `plinth mcp`. */
  readonly description?: string;
  /** It changes nothing, so a program may run it without asking anyone. */
  readonly readOnly?: boolean;
  /** It is of no use without a view, a pointer or a person, so `plinth mcp` leaves it out. */
  readonly needsBrowser?: boolean;
  /** A command that is run with no arguments gets `{}`. */
  readonly args?: z.ZodType<Args>;
  /** The key context in which a key that a person gives it holds. Left out, it holds everywhere. */
  readonly context?: string;
  /**
   * Lets its key through from a text field, if the chord holds Ctrl or is a function key. "untouched" does so
   * only while nothing has been typed in the field.
   */
  readonly whileTyping?: "always" | "untouched";
  /** Lets its key through while a tool has the focus. Other keys stop there, so as not to edit a hidden scene. */
  readonly inTools?: boolean;
  /** Keeps it out of the palette and the keymap editor, as for one that only makes sense in a script. */
  readonly unlisted?: boolean;
  /** Refuses it while the scene is running, as it would write files from what is live, or arms a tool of a mode. */
  readonly needsRest?: boolean;
  /** Why a menu item or key for it would do nothing now. Scripts pass their own targets and are not asked. */
  disabled?(editor: Editor): string | undefined;
  /** For toggles and radio groups. */
  checked?(editor: Editor, args: Args): boolean;
  run(context: CommandContext, args: Args): unknown;
}

export const commands = defineExtensionPoint<Command>("commands", (command) => command.id);

export function defineCommand<Args = unknown>(command: Command<Args>): Command {
  return command as Command;
}

export function parseArgs(command: Command, args: unknown): unknown {
  if (!command.args) return args ?? {};
  const parsed = command.args.safeParse(args ?? {});
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new UserError(`Wrong arguments for ${command.id}. ${problems.join("; ")}.`);
}
