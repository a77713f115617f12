import type { DockviewApi, IDockviewPanel } from "dockview-react";
import { defineService, type Editor } from "../editor/index.ts";
import { Cell, Signal, UserError } from "../plugin/index.ts";
import { DockArrangement } from "./dock-arrangement.ts";
import { type DockItem, windowsOf } from "./dock-items.tsx";
import { markFloatingWindows } from "./dock-layout.ts";
import { type LayoutPreset, panels } from "./extension-points.ts";
import { metrics } from "./metrics.ts";
import { type OpenTool, openTools } from "./open-tools.ts";
import type { SavedLayout } from "./saved-layout.ts";

export type PanelLocation = "docked" | "floating" | "popped out" | "hidden";

const LOCATIONS = { grid: "docked", edge: "docked", floating: "floating", popout: "popped out" } as const;

/** What can be done with the panels and tool windows of the dock, by their ids. */
export class Docking {
  readonly items = new Cell<readonly DockItem[]>([]);
  readonly popOuts = new Cell<readonly Window[]>([]);
  /** The item that is to take the keyboard's focus, as soon as it is mounted. */
  readonly focusRequest = new Cell<string | undefined>(undefined);
  /** Fires after any change to the layout. */
  readonly changed = new Signal();
  private attached: DockArrangement | undefined;

  constructor(private readonly editor: Editor) {
    // A reload takes a plugin's panels away and adds them again in one go, which must leave them where they are.
    const updateSoon = (): void => queueMicrotask(() => this.update());
    editor.registry.onChange(panels, updateSoon);
    editor.service(openTools).changed.subscribe(updateSoon);
    editor.mode.subscribe(() => this.update());
    this.changed.subscribe(() => editor.commandStateChanged.emit());
    this.update();
  }

  attach(api: DockviewApi): void {
    const { editor } = this;
    const contents = {
      items: () => this.items.value,
      mode: () => editor.mode.value,
      tools: editor.service(openTools),
    };
    this.attached = new DockArrangement(api, contents);
    api.onDidLayoutChange(() => {
      markFloatingWindows(api);
      this.changed.emit();
    });
    let { scale } = metrics.value;
    metrics.subscribe((next) => {
      if (next.scale !== scale) this.arrangement.rescale(next.scale / scale);
      scale = next.scale;
    });
    api.onDidMaximizedGroupChange(() => queueMicrotask(() => this.changed.emit()));
    api.onDidAddPopoutGroup(({ window }) => this.popOuts.set([...this.popOuts.value, window]));
    api.onWillClosePopoutWindow(({ window }) =>
      this.popOuts.set(this.popOuts.value.filter((other) => other !== window)),
    );
  }

  /** The item that was last clicked or focused. */
  get activeId(): string | undefined {
    return this.attached?.api.activePanel?.id;
  }

  get hasMaximised(): boolean {
    return this.attached?.api.hasMaximizedGroup() ?? false;
  }

  find(id: string | undefined): DockItem | undefined {
    return this.items.value.find((item) => item.id === id);
  }

  locationOf(id: string): PanelLocation {
    const panel = this.attached?.api.getPanel(id);
    return panel ? LOCATIONS[panel.api.location.type] : "hidden";
  }

  /** True if it is hidden, behind another tab, or behind a maximised panel. */
  isCovered(id: string): boolean {
    return this.attached !== undefined && !this.attached.api.getPanel(id)?.api.isVisible;
  }

  isMaximised(id: string): boolean {
    return this.attached?.api.getPanel(id)?.api.isMaximized() ?? false;
  }

  /** Brings it back if it was hidden, and to the front of its stack. */
  show(id: string, { focus = false } = {}): void {
    this.update();
    const { mode, title } = this.require(id);
    if (mode !== undefined && mode !== this.editor.mode.value)
      throw new UserError(`${title} is shown only in the mode "${mode}".`);
    if (this.locationOf(id) === "hidden") this.arrangement.setShown(id, true);
    if (this.hasMaximised && this.locationOf(id) === "docked" && !this.isMaximised(id)) this.restoreSize();
    this.arrangement.api.getPanel(id)?.api.setActive();
    if (focus) this.focusRequest.set(id);
  }

  showTool(open: OpenTool): void {
    const [main] = windowsOf(open);
    if (main) this.show(main.id, { focus: true });
  }

  hide(id: string): void {
    this.arrangement.setShown(this.require(id).id, false);
  }

  float(id: string): void {
    const panel = this.shownPanel(id);
    this.restoreSize();
    if (this.locationOf(id) !== "floating") this.arrangement.float(this.require(id), panel);
  }

  /** Puts a floating or popped-out item back where it was docked, or else where the default layout has it. */
  async dock(id: string): Promise<void> {
    const { api } = this.arrangement;
    const view = this.shownPanel(id).api.getWindow();
    this.restoreSize();
    // A pop-out that closes sends its panel home by itself.
    if (view !== window && api.panels.filter((panel) => panel.api.getWindow() === view).length === 1)
      await this.closePopOut(view);
    const panel = this.shownPanel(id);
    if (this.locationOf(id) !== "docked") this.arrangement.dock(this.require(id), panel);
  }

  async popOut(id: string): Promise<void> {
    const panel = this.shownPanel(id);
    if (this.locationOf(id) === "popped out") return;
    this.restoreSize();
    const home = { group: panel.group, index: panel.group.panels.indexOf(panel) };
    if (!(await this.arrangement.api.addPopoutGroup(panel)))
      throw new UserError(
        `${panel.title} could not get a window. Allow pop-ups for this page, and try again.`,
      );
    // Dockview brings it back as the last tab of its stack.
    void this.whenClosed(panel.api.getWindow()).then(() => {
      if (home.group.panels.indexOf(panel) > home.index) panel.api.moveTo(home);
    });
  }

  toggleMaximised(id: string): void {
    const wasMaximised = this.isMaximised(id);
    const panel = this.shownPanel(id);
    if (wasMaximised) this.restoreSize();
    else if (this.locationOf(id) === "docked") panel.api.maximize();
    else throw new UserError(`${panel.title} is ${this.locationOf(id)}. Dock it to maximise it.`);
  }

  /** It ends a maximised view, as that is no part of a layout. */
  snapshot(): SavedLayout {
    this.restoreSize();
    return this.arrangement.snapshot();
  }

  /** A layout that the dock refuses leaves the default one, and throws. */
  restore(layout: SavedLayout): void {
    try {
      this.restoreSize();
      this.arrangement.restore(layout);
    } catch (error) {
      this.reset();
      throw error;
    }
  }

  reset(preset?: LayoutPreset): void {
    this.restoreSize();
    this.arrangement.reset(preset);
  }

  private get arrangement(): DockArrangement {
    if (!this.attached) throw new UserError("The dock is not on the page yet.");
    return this.attached;
  }

  private closePopOut(view: Window): Promise<void> {
    const closed = this.whenClosed(view);
    view.close();
    return closed;
  }

  private whenClosed(view: Window): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.popOuts.subscribe((open) => {
        if (open.includes(view)) return;
        stop();
        resolve();
      });
    });
  }

  private restoreSize(): void {
    if (this.hasMaximised) this.arrangement.api.exitMaximizedGroup();
  }

  private require(id: string): DockItem {
    const item = this.find(id);
    if (item) return item;
    const known = this.items.value.map((other) => other.id).join(", ");
    throw new UserError(`There is no panel "${id}". There are: ${known}.`);
  }

  private shownPanel(id: string): IDockviewPanel {
    this.show(id);
    return this.arrangement.api.getPanel(id) as IDockviewPanel;
  }

  private update(): void {
    const { editor } = this;
    const items = [...editor.registry.all(panels), ...editor.service(openTools).all.value.flatMap(windowsOf)];
    const before = this.items.value;
    if (items.length !== before.length || items.some((item, index) => item !== before[index]))
      this.items.set(items);
    this.attached?.update();
    this.changed.emit();
  }
}

export const docking = defineService((editor) => new Docking(editor));
