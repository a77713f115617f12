import type { DockviewApi, IDockviewPanel } from "dockview-react";
import { MathUtils } from "three";
import { type DockItem, isToolWindowId, isWindowOf } from "./dock-items.tsx";
import { addAt, addBack, addFloating, defaultPlacement, inDockingOrder, park } from "./dock-layout.ts";
import {
  giveSizes,
  giveSizesOnceMeasured,
  sizeFor,
  sizesAround,
  type WantedSize,
  withinDock,
} from "./dock-sizes.ts";
import { toDockview, toSavedLayout } from "./dock-snapshot.ts";
import type { LayoutPreset } from "./extension-points.ts";
import { scaled } from "./metrics.ts";
import type { OpenTools } from "./open-tools.ts";
import type { Place, SavedLayout } from "./saved-layout.ts";

const { clamp } = MathUtils;

interface Contents {
  items(): readonly DockItem[];
  mode(): string;
  readonly tools: OpenTools;
}

/**
 * Makes the dock hold exactly the items that are wanted now. An item goes for several reasons: a person hid it,
 * its mode was left, or its plugin was unloaded. Whichever it was, its place is kept for its return.
 */
export class DockArrangement {
  private shown = new Map<string, boolean>();
  private places = new Map<string, Place>();
  /** Where each floating item was last docked. */
  private homes = new Map<string, Place>();
  /** Of the centre's own panels, the one that was last used. */
  private lastInCentre: string | undefined;

  constructor(
    readonly api: DockviewApi,
    private readonly contents: Contents,
  ) {
    api.onDidActivePanelChange(() => {
      if (this.isCentrePanel(api.activePanel)) this.lastInCentre = api.activePanel?.id;
    });
  }

  setShown(id: string, shown: boolean): void {
    this.shown.set(id, shown);
    this.update();
  }

  update(): void {
    const { api } = this;
    const all = inDockingOrder(this.contents.items());
    const wanted = all.filter((item) => this.isWanted(item));
    // A tool that is being reloaded is back in a moment, and its windows wait for it where they are.
    const leaving = api.panels.filter(
      ({ id }) => !wanted.some((item) => item.id === id) && !this.isOpening(id),
    );
    const coming = wanted.filter(({ id }) => !api.getPanel(id));
    if (leaving.length > 0 || coming.length > 0) {
      this.keepingSizes(() => {
        const last = api.getPanel(this.lastInCentre ?? "") ?? this.centre;
        const uncovers = leaving.some((panel) => panel === last?.group.activePanel && panel !== last);
        for (const panel of leaving.toReversed()) this.takeOut(panel, this.places);
        // Dockview would show the one that was added last, even if it was never looked at.
        if (uncovers && this.isCentrePanel(last?.group.activePanel))
          api.getPanel(last?.id ?? "")?.api.setActive();
        return coming.flatMap((item) => this.place(item, all, coming));
      });
      // A mode's panel is what that mode is worked with, so it must not arrive behind another.
      // Nor must a tool arrive behind the panel that lists its files.
      for (const { id, mode, owner } of coming)
        if (mode !== undefined || api.getPanel(owner?.tool.beside ?? "")) api.getPanel(id)?.api.setActive();
    }
    for (const { id, title } of wanted) {
      if (api.getPanel(id)?.title !== title) api.getPanel(id)?.setTitle(title);
    }
    this.tidy();
  }

  float(item: DockItem, panel: IDockviewPanel): void {
    const { width, height } = panel.group;
    this.keepingSizes(() => {
      this.takeOut(panel, this.homes);
      return [];
    });
    const scale = scaled(1);
    addFloating(this.api, item, {
      width: clamp(width / scale, 320, 720),
      height: clamp(height / scale, 240, 480),
    });
  }

  dock(item: DockItem, panel: IDockviewPanel): void {
    const { api } = this;
    const home = this.homes.get(item.id);
    const isDocked = (id: string | undefined): boolean =>
      (api.getGroup(id ?? "") ?? api.getPanel(id ?? ""))?.api.location.type === "grid";
    api.removePanel(panel);
    this.keepingSizes(() => {
      if (home && "group" in home && isDocked(home.group) && addBack(api, item, home))
        return this.sizeOnReturn(item);
      const wanted = defaultPlacement(api, item, this.contents.items());
      const placement = { ...wanted, of: isDocked(wanted.of) ? wanted.of : undefined };
      return sizeFor(addAt(api, item, placement), placement);
    });
    api.getPanel(item.id)?.api.setActive();
    this.tidy();
  }

  /** Lets the stacks around the centre, and floating windows, grow with their contents. */
  rescale(factor: number): void {
    const { api, centre } = this;
    if (api.hasMaximizedGroup()) return;
    const around = sizesAround(api, centre?.group).map((one) => ({ ...one, size: one.size * factor }));
    giveSizes(around, centre?.group);
    for (const group of api.groups.filter((one) => one.api.location.type === "floating")) {
      const [width, height] = [
        Math.min(group.width * factor, api.width),
        Math.min(group.height * factor, api.height),
      ];
      group.api.setSize({ width, height });
    }
  }

  snapshot(): SavedLayout {
    const { shown, places, homes } = this;
    return toSavedLayout(this.api.toJSON(), {
      shown: Object.fromEntries(shown),
      places: Object.fromEntries(places),
      homes: Object.fromEntries(homes),
    });
  }

  /** Throws if the dock refuses the layout, and may then be left empty. */
  restore(layout: SavedLayout): void {
    this.shown = new Map(Object.entries(layout.shown));
    this.places = new Map(Object.entries(layout.places));
    this.homes = new Map(Object.entries(layout.homes));
    this.api.fromJSON(toDockview(layout, this.contents.items()), { reuseExistingPanels: true });
    this.update();
  }

  /** Starts afresh from a preset, or else from the default layout. Open tools stay open. */
  reset(preset?: LayoutPreset): void {
    const items = this.contents.items();
    this.api.clear();
    for (const known of [this.shown, this.places, this.homes]) known.clear();
    if (preset) {
      const listed = (id: string): boolean => preset.panels.some(({ panel }) => panel === id);
      for (const { id, owner, mode } of items) if (!owner && !mode) this.shown.set(id, listed(id));
      const placed = preset.panels.flatMap(({ panel, ...placement }) => {
        const item = items.find(({ id }) => id === panel);
        if (!item || this.api.getPanel(panel)) return [];
        return sizeFor(addAt(this.api, item, placement), placement);
      });
      giveSizes(
        placed.map((one) => withinDock(this.api, one)),
        this.centre?.group,
      );
    }
    this.update();
    this.centre?.api.setActive();
  }

  private get centre(): IDockviewPanel | undefined {
    const inCentre = this.contents.items().filter(({ area }) => area === "centre");
    return inCentre
      .map(({ id }) => this.api.getPanel(id))
      .find((panel) => panel?.api.location.type === "grid");
  }

  private isCentrePanel(panel: IDockviewPanel | undefined): boolean {
    return this.contents
      .items()
      .some(({ id, area, owner }) => id === panel?.id && area === "centre" && !owner);
  }

  /** `change` gives the sizes of the stacks that it made. */
  private keepingSizes(change: () => readonly WantedSize[]): void {
    const around = sizesAround(this.api, this.centre?.group);
    const made = change();
    if (!this.api.hasMaximizedGroup()) giveSizes([...around, ...made], this.centre?.group);
  }

  /** A stack that has just reappeared has its old size, which the others must not nibble at. */
  private sizeOnReturn({ id }: DockItem): WantedSize[] {
    const own = this.api.getPanel(id)?.group;
    return sizesAround(this.api, this.centre?.group).filter(({ group }) => group === own && group.size === 1);
  }

  private takeOut(panel: IDockviewPanel, memory: Map<string, Place>): void {
    const place = park(this.api, panel);
    if (place) memory.set(panel.id, place);
  }

  private isWanted({ id, hidden, mode }: DockItem): boolean {
    return (this.shown.get(id) ?? !hidden) && (mode === undefined || mode === this.contents.mode());
  }

  private isOpening(id: string): boolean {
    const { tools } = this.contents;
    return tools.addresses.some((address) => isWindowOf(address, id) && tools.isOpening(address.key));
  }

  private place(item: DockItem, all: readonly DockItem[], coming: readonly DockItem[]): WantedSize[] {
    const { api } = this;
    const earlier = this.places.get(item.id);
    this.places.delete(item.id);
    if (earlier && addBack(api, item, earlier)) return this.sizeOnReturn(item);
    const floating = item.placement ? false : item.owner?.tool.floating;
    if (floating) {
      addFloating(api, item, floating === true ? undefined : floating);
      return [];
    }
    const placement = defaultPlacement(api, item, all);
    const panel = addAt(api, item, placement);
    const sizes = sizeFor(panel, placement);
    const inNewWindow =
      panel.api.location.type === "floating" && coming.some(({ id }) => id === placement.of);
    if (!inNewWindow) return sizes;
    giveSizesOnceMeasured(sizes);
    return [];
  }

  /** Forgets the windows of closed tools, and drops the empty groups that nothing will return to. */
  private tidy(): void {
    const { addresses } = this.contents.tools;
    for (const known of [this.shown, this.places, this.homes]) {
      for (const id of known.keys()) {
        if (isToolWindowId(id) && !addresses.some((address) => isWindowOf(address, id))) known.delete(id);
      }
    }
    for (const { id, api } of this.api.panels) if (api.location.type === "grid") this.homes.delete(id);
    // A pop-out leaves an empty group to come home to.
    if (this.api.getPopouts().length > 0) return;
    const awaited = new Set(
      [...this.places.values(), ...this.homes.values()].map((place) => "group" in place && place.group),
    );
    for (const group of this.api.groups) {
      if (group.size === 0 && !awaited.has(group.id)) this.api.removeGroup(group);
    }
  }
}
