import type { IDockviewHeaderActionsProps, IDockviewPanelHeaderProps } from "dockview-react";
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { type Editor, type Point, TOOL_CONTEXT } from "../editor/index.ts";
import { Cell } from "../plugin/index.ts";
import { Button } from "./button.tsx";
import { useDockItem, useDockWindow } from "./dock-hooks.ts";
import type { DockItem } from "./dock-items.tsx";
import { docking } from "./docking.ts";
import { useEditor } from "./editor-context.ts";
import { type TabCommand, tabCommands } from "./extension-points.ts";
import { FailureBoundary } from "./failure-boundary.tsx";
import { Icon } from "./icon.tsx";
import { keyInputOf } from "./keyboard.ts";
import { MenuEntries } from "./menu-entries.tsx";
import type { OpenTool } from "./open-tools.ts";
import { elementOf } from "./platform.ts";
import { Dropdown, PopupMenu } from "./popup-menu.tsx";
import { useCell, useDerived } from "./subscriptions.ts";
import { TabIcon } from "./tab-part.tsx";
import { WindowContext } from "./window-context.ts";

const NEVER_DIRTY = new Cell(false);

/** Dockview takes a press on a tab as a wish to see it, unless the press is prevented. */
function keepTabBehind(event: MouseEvent): void {
  event.preventDefault();
}

function invokeFor(editor: Editor, gesture: TabCommand["gesture"], args: object): void {
  const command = editor.registry.find(tabCommands, gesture)?.command;
  if (command) void editor.invoke(command, args);
}

function ToolTitle({ owner }: { readonly owner: OpenTool }): ReactNode {
  const editor = useEditor();
  const dirty = useCell(owner.session.dirty ?? NEVER_DIRTY);
  const close = (): void => invokeFor(editor, "close tool", { key: owner.address.key });
  return (
    <div className="tool-tab" onAuxClick={({ button }) => button === 1 && close()}>
      <span className="tool-tab-title" data-tip={owner.address.path}>
        <Icon name={owner.tool.icon ?? "tool"} />
        <span className="ellipsis">{owner.title}</span>
        {dirty && <span className="unsaved-dot" role="img" aria-label="not saved" />}
      </span>
      {editor.registry.find(tabCommands, "close tool") && (
        <TabIcon icon="close" title={`Close ${owner.title}`} onPointerDown={keepTabBehind} onClick={close} />
      )}
    </div>
  );
}

function TabTitle({ item }: { readonly item: DockItem }): ReactNode {
  const title = (badge?: ReactNode): ReactNode => (
    <span className="panel-title">
      {item.title}
      {badge}
    </span>
  );
  const own = item.Tab ? <item.Tab /> : title(item.Badge && <item.Badge />);
  return (
    <FailureBoundary name={item.title} fallback={title()} resetKey={item}>
      {item.owner && !item.placement ? <ToolTitle owner={item.owner} /> : own}
    </FailureBoundary>
  );
}

export function DockTab({ api }: IDockviewPanelHeaderProps): ReactNode {
  const item = useDockItem(api.id);
  const view = useDockWindow(api);
  const element = useRef<HTMLDivElement>(null);
  const [menuAt, setMenuAt] = useState<Point>();
  const isTool = item?.owner !== undefined;
  // A click on a tab leaves the focus on dockview's own element, and Mod+S must then save the tool.
  useEffect(() => {
    if (isTool) element.current?.closest(".dv-tab")?.setAttribute("data-key-context", TOOL_CONTEXT);
  });
  return (
    <WindowContext value={view}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the group's menu button offers the same by keyboard */}
      <div ref={element} onContextMenu={({ clientX: x, clientY: y }) => setMenuAt({ x, y })}>
        {item && <TabTitle item={item} />}
      </div>
      {menuAt && (
        <PopupMenu
          menu="panel"
          context={{ panel: api.id }}
          at={menuAt}
          onClose={() => setMenuAt(undefined)}
        />
      )}
    </WindowContext>
  );
}

function listenToTabStrip(editor: Editor, group: IDockviewHeaderActionsProps["group"]): () => void {
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  const maximise = ({ target }: Event): void => {
    const clicked = elementOf(target);
    const id = group.activePanel?.id;
    if (!clicked?.closest(".dv-tabs-and-actions-container") || clicked.closest(".button")) return;
    if (id !== undefined && group.api.location.type === "grid") invokeFor(editor, "maximise", { id });
  };
  // Dockview would close a focused tab on Delete, asking nothing. The keymap gets the key.
  const keepOpen = (event: KeyboardEvent): void => {
    const closes = event.key === "Delete" || event.key === "Backspace";
    if (!closes || !elementOf(event.target)?.matches(".dv-tab")) return;
    event.stopPropagation();
    editor.input.keyDown(keyInputOf(event));
  };
  group.element.addEventListener("dblclick", maximise, options);
  group.element.addEventListener("keydown", keepOpen, options);
  return () => stop.abort();
}

/** Dockview notes the order of floating windows in `aria-level`, which a group may not have. It uses z-index too. */
function keepLevelOff(group: HTMLElement): (() => void) | undefined {
  const frame = group.closest(".dv-resize-container");
  if (!frame) return undefined;
  const remove = (): void => frame.removeAttribute("aria-level");
  const observer = new MutationObserver(remove);
  remove();
  observer.observe(frame, { attributeFilter: ["aria-level"] });
  return () => observer.disconnect();
}

/** The buttons at the end of a stack's tab strip. */
export function DockActions({ api, group, activePanel }: IDockviewHeaderActionsProps): ReactNode {
  const editor = useEditor();
  const dock = editor.service(docking);
  const item = useDockItem(activePanel?.id);
  const view = useDockWindow(api);
  const maximised = useDerived([dock.changed], () => item !== undefined && dock.isMaximised(item.id));
  useEffect(() => listenToTabStrip(editor, group), [editor, group]);
  useEffect(() => keepLevelOff(group.element));
  if (!item) return null;
  const restore = (): void => invokeFor(editor, "maximise", { id: item.id });
  return (
    <WindowContext value={view}>
      <div className="dock-actions">
        {maximised && <Button icon="restore" label="Restore" onClick={restore} />}
        <Dropdown
          icon="more"
          tone="quiet"
          title="Panel options"
          options={() => <MenuEntries menu="panel" context={{ panel: item.id }} />}
        />
      </div>
    </WindowContext>
  );
}
