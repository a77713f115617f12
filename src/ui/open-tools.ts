import { defineService, type Editor } from "../editor/index.ts";
import { Cell, messageOf, Signal, UserError } from "../plugin/index.ts";
import { fileNameOf, type Moves } from "../project/index.ts";
import { PreviewWorld } from "./preview-world.ts";
import { type Tool, type ToolSession, tools } from "./tools.ts";

/** Enough to open a tool again, with its windows where they were. */
export interface ToolAddress {
  /** Tells it from other open tools, and begins the ids of its windows. */
  readonly key: string;
  readonly tool: string;
  readonly path?: string | undefined;
}

export interface OpenTool {
  readonly address: ToolAddress;
  readonly tool: Tool;
  readonly title: string;
  readonly session: ToolSession;
  readonly preview: PreviewWorld | undefined;
  dispose(): void;
}

/** A tool that is not open only because its plugin is not loaded, or because it is still opening. */
interface WaitingTool {
  readonly address: ToolAddress;
  readonly kept?: unknown;
  /** True if `kept` holds unsaved work. */
  readonly dirty?: boolean;
}

/** The life of every open tool. It asks nothing and shows nothing: the commands and the dock do that. */
export class OpenTools {
  readonly all = new Cell<readonly OpenTool[]>([]);
  /** Also fires when a tool has failed to open, and when one gains or loses its unsaved mark. */
  readonly changed = new Signal();
  private readonly waiting = new Map<string, WaitingTool>();
  private readonly opening = new Map<string, Promise<OpenTool | undefined>>();

  constructor(private readonly editor: Editor) {
    editor.registry.onChange(tools, () => this.followRegistry());
    this.all.subscribe(() => this.changed.emit());
    editor.project.moved.subscribe((moves) => queueMicrotask(() => this.followMoves(moves)));
  }

  /** Those that are open, and those that will be once their plugin is loaded. */
  get addresses(): ToolAddress[] {
    return [...this.all.value, ...this.waiting.values()].map(({ address }) => address);
  }

  get hasUnsavedWork(): boolean {
    return (
      this.all.value.some(({ session }) => session.dirty?.value) ||
      [...this.waiting.values()].some(({ dirty }) => dirty)
    );
  }

  isOpening(key: string): boolean {
    return this.opening.has(key);
  }

  find(key: string): OpenTool | undefined {
    return this.all.value.find(({ address }) => address.key === key);
  }

  /** Gives the one that is already open, if there may be no second. Undefined if its plugin went meanwhile. */
  async open(tool: Tool, path: string | undefined): Promise<OpenTool | undefined> {
    const key = this.keyFor(tool, path);
    while (this.opening.has(key)) await this.opening.get(key)?.catch(() => undefined);
    const earlier = this.find(key);
    if (earlier && (path === undefined || earlier.address.path === path)) return earlier;
    return this.begin(tool, this.waiting.get(key) ?? { address: { key, tool: tool.id, path } });
  }

  /** Opens each of these as soon as its tool is there. */
  reopen(addresses: readonly ToolAddress[]): void {
    for (const address of addresses) {
      if (!this.find(address.key) && !this.waiting.has(address.key))
        this.waiting.set(address.key, { address });
    }
    this.openWaiting();
  }

  /** Closes without asking. */
  close(open: OpenTool): void {
    if (!this.all.value.includes(open)) return;
    this.all.set(this.all.value.filter((other) => other !== open));
    open.dispose();
  }

  private keyFor({ id, single }: Tool, path: string | undefined): string {
    if (single) return id;
    if (path !== undefined) {
      // A tool that followed its file keeps the key of the old path, which another file may have by now.
      const own = this.addresses.find((address) => address.tool === id && address.path === path);
      if (own) return own.key;
      if (!this.addresses.some(({ key }) => key === `${id}:${path}`)) return `${id}:${path}`;
    }
    const taken = new Set([...this.addresses.map(({ key }) => key), ...this.opening.keys()]);
    let number = 1;
    while (taken.has(`${id}#${number}`)) number++;
    return `${id}#${number}`;
  }

  private begin(tool: Tool, waiting: WaitingTool): Promise<OpenTool | undefined> {
    const { key } = waiting.address;
    const opened = this.editor.project.work.run(`Opening ${tool.title}`, async () => {
      try {
        return this.admit(await this.create(tool, waiting), waiting);
      } finally {
        this.opening.delete(key);
        if (this.editor.registry.find(tools, tool.id) !== tool) this.openWaiting();
      }
    });
    this.opening.set(key, opened);
    return opened;
  }

  private admit(open: OpenTool, waiting: WaitingTool): OpenTool | undefined {
    const { key } = open.address;
    if (this.editor.registry.find(tools, open.tool.id) !== open.tool) {
      open.dispose();
      this.waiting.set(key, waiting);
      return undefined;
    }
    // A single tool that was given another file takes over the windows of the one before.
    const replaced = this.find(key);
    this.waiting.delete(key);
    this.all.set([...this.all.value.filter((other) => other !== replaced), open]);
    replaced?.dispose();
    return open;
  }

  private async create(tool: Tool, { address, kept }: WaitingTool): Promise<OpenTool> {
    const { editor } = this;
    const { path } = address;
    const abort = new AbortController();
    const preview = tool.preview && new PreviewWorld(editor, tool.preview);
    let session: ToolSession = {};
    const dispose = (): void => {
      abort.abort();
      this.guard(() => session.dispose?.());
      preview?.dispose();
    };
    try {
      session = (await tool.open?.({ editor, path, preview, kept, signal: abort.signal })) ?? {};
    } catch (error) {
      dispose();
      throw new UserError(`${tool.title} could not be opened. ${messageOf(error)}`, { cause: error });
    }
    const stopWatching = session.dirty?.subscribe(() => this.changed.emit());
    abort.signal.addEventListener("abort", () => stopWatching?.());
    const title = session.title ?? (path === undefined ? tool.title : fileNameOf(path));
    return { address, tool, title, session, preview, dispose };
  }

  /** One with unsaved work keeps its session, since opening it again would lose that. */
  private followMoves(moves: Moves): void {
    for (const open of this.all.value) {
      const path = moves.get(open.address.path ?? "");
      if (path === undefined) continue;
      if (open.session.dirty?.value) this.readdress(open, path);
      else {
        this.close(open);
        this.reopen([{ key: this.keyFor(open.tool, path), tool: open.tool.id, path }]);
      }
    }
  }

  private readdress(open: OpenTool, path: string): void {
    const moved = {
      ...open,
      address: { ...open.address, path },
      title: open.session.title ?? fileNameOf(path),
    };
    this.all.set(this.all.value.map((other) => (other === open ? moved : other)));
  }

  private followRegistry(): void {
    for (const open of this.all.value) {
      if (this.editor.registry.find(tools, open.tool.id) !== open.tool) this.suspend(open);
    }
    this.openWaiting();
  }

  private suspend(open: OpenTool): void {
    const { address, session, title } = open;
    const kept = this.guard(() => session.keep?.());
    const dirty = session.dirty?.value === true;
    if (dirty && kept === undefined)
      this.editor.log.warn(`${title} closed with unsaved changes, because its plugin was unloaded.`);
    else if (dirty) queueMicrotask(() => this.warnIfStillAway(open));
    this.waiting.set(address.key, { address, kept, dirty: dirty && kept !== undefined });
    this.close(open);
  }

  private warnIfStillAway({ address, title }: OpenTool): void {
    if (this.editor.registry.find(tools, address.tool)) return;
    this.editor.log.warn(`${title} has unsaved changes, which wait for its plugin to be loaded again.`);
  }

  private openWaiting(): void {
    for (const [key, waiting] of this.waiting) {
      const tool = this.editor.registry.find(tools, waiting.address.tool);
      if (!tool || this.opening.has(key)) continue;
      this.begin(tool, waiting).catch((error: unknown) => {
        // Unsaved work goes on waiting, for a version of the plugin that opens.
        if (!waiting.dirty) this.waiting.delete(key);
        this.editor.log.warn(messageOf(error));
        this.changed.emit();
      });
    }
  }

  /** A plugin's mistake must not leave a tool half closed. */
  private guard(call: () => unknown): unknown {
    try {
      return call();
    } catch (error) {
      this.editor.log.failure(error);
      return undefined;
    }
  }
}

export const openTools = defineService((editor) => new OpenTools(editor));
