import type { ReactNode } from "react";
import type { Panel, Placement } from "./extension-points.ts";
import type { OpenTool, ToolAddress } from "./open-tools.ts";
import { PreviewView } from "./preview-view.tsx";
import type { ToolWindow } from "./tools.ts";

/** Whatever has a tab in the dock: a panel, or one window of an open tool. */
export interface DockItem extends Omit<Panel, "Body"> {
  readonly Body?: Panel["Body"];
  readonly window?: ToolWindow;
  readonly owner?: OpenTool;
  /** Set for every window of a tool but its main one. */
  readonly placement?: Placement;
}

const TOOL_PREFIX = "tool:";

export function isToolWindowId(id: string): boolean {
  return id.startsWith(TOOL_PREFIX);
}

export function isWindowOf({ key }: ToolAddress, id: string): boolean {
  return id.startsWith(`${TOOL_PREFIX}${key}/`);
}

function makeItems(owner: OpenTool): DockItem[] {
  const { tool, address } = owner;
  const idOf = (name: string | undefined): string => `${TOOL_PREFIX}${address.key}/${name}`;
  return tool.windows.map((window, index) => {
    const { id, title = id, side = "right", of = tool.windows[0]?.id, size } = window;
    return {
      id: idOf(id),
      title: index === 0 ? owner.title : title,
      area: "centre",
      icon: tool.icon,
      keyContext: tool.id,
      owner,
      window,
      placement: index === 0 ? undefined : { side, of: idOf(of), size },
    };
  });
}

export function ItemBody({ item: { Body, owner, window } }: { readonly item: DockItem }): ReactNode {
  if (!owner) return Body && <Body />;
  if (window?.Body) return <window.Body session={owner.session} />;
  return owner.preview && <PreviewView preview={owner.preview} />;
}

const made = new WeakMap<OpenTool, readonly DockItem[]>();

/** The main window first. They are the same objects each time, so that React keeps their bodies mounted. */
export function windowsOf(open: OpenTool): readonly DockItem[] {
  const items = made.get(open) ?? makeItems(open);
  made.set(open, items);
  return items;
}
