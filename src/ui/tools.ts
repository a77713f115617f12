import type { ComponentType } from "react";
import type { JsonObject } from "../document/index.ts";
import type { Editor } from "../editor/index.ts";
import { type Cell, defineExtensionPoint, type Signal, UserError } from "../plugin/index.ts";
import type { Placement } from "./extension-points.ts";
import type { PreviewOptions, PreviewWorld } from "./preview-world.ts";

/** What a tool is given when it opens. */
export interface ToolContext {
  readonly editor: Editor;
  /** The file to edit, if it was opened on one. */
  readonly path: string | undefined;
  /** Present if the tool asked for one. It is disposed with the tool. */
  readonly preview: PreviewWorld | undefined;
  /** What `keep` gave before the tool's plugin was reloaded. */
  readonly kept: unknown;
  /** Aborts when the tool closes. */
  readonly signal: AbortSignal;
}

/** How a tool's unsaved changes outlive a crash. */
export interface UnsavedWork {
  readonly changed: Pick<Signal, "subscribe">;
  /** Asked while the tool is dirty. Only what differs from the last answer is written, key by key. */
  read(): JsonObject;
  /** Given the last answer, in a new session on the same file. */
  restore(work: JsonObject): void;
}

/** The state of one open tool. Its windows come and go as they are docked, so all that must last belongs here. */
export interface ToolSession {
  /** On its first window's tab. The file's name, or else the tool's title, if left out. */
  readonly title?: string;
  /** While true, the tab is marked, and closing the tool or the page asks first. */
  readonly dirty?: Cell<boolean>;
  readonly unsavedWork?: UnsavedWork;
  /** Run by Mod+S in any of its windows. It clears `dirty` itself, once the file is written. */
  save?(): unknown;
  /** Run by Mod+Z and Mod+Shift+Z in any of its windows, unless the matching flag is false. */
  undo?(): unknown;
  redo?(): unknown;
  readonly canUndo?: boolean;
  readonly canRedo?: boolean;
  /** Shows a line, counted from 1. It may be called before any window is mounted. */
  reveal?(line: number): void;
  /** Gives what must survive a reload of the tool's plugin, such as unsaved text. */
  keep?(): unknown;
  dispose?(): void;
}

export interface ToolWindowProps<Session> {
  readonly session: Session;
}

/** The first window is the tool's main one. The others are placed around it: to its right, if they don't say. */
export interface ToolWindow<Session = ToolSession> extends Placement {
  readonly id: string;
  /** For the tab of any window but the first. */
  readonly title?: string;
  /** A window with no body shows the preview world. */
  readonly Body?: ComponentType<ToolWindowProps<Session>>;
}

export interface Tool<Session = ToolSession> {
  /** Also the key context of its windows. */
  readonly id: string;
  readonly title: string;
  readonly icon?: string;
  /** Only one is ever open. Other tools open once for each file, and any number of times with no file. */
  readonly single?: boolean;
  /** Opens over the dock, and not as a tab beside the scenes. */
  readonly floating?: boolean | { readonly width: number; readonly height: number };
  /** The id of a panel. While that is docked, the tool opens as a tab beside it. */
  readonly beside?: string;
  readonly windows: readonly ToolWindow<NoInfer<Session>>[];
  readonly preview?: PreviewOptions;
  /** If it throws, nothing opens and the error is reported. */
  open?(context: ToolContext): Session | Promise<Session>;
}

export const tools = defineExtensionPoint<Tool>("tools", (tool) => tool.id);

function windowProblem({ windows, preview }: Tool): string | undefined {
  if (windows.length === 0) return "has no window";
  for (const [index, { id, of, Body }] of windows.entries()) {
    const isEarlier = (wanted: string): boolean => windows.slice(0, index).some((one) => one.id === wanted);
    if (isEarlier(id)) return `has two windows named "${id}"`;
    if (of !== undefined && !isEarlier(of)) return `places "${id}" by "${of}", which is no earlier window`;
    if (!Body && !preview) return `has no preview world, so its window "${id}" needs a Body`;
  }
  return undefined;
}

export function defineTool<Session extends object = ToolSession>(tool: Tool<Session & ToolSession>): Tool {
  const problem = windowProblem(tool as Tool);
  if (problem) throw new UserError(`The tool "${tool.id}" ${problem}.`);
  return tool as Tool;
}
