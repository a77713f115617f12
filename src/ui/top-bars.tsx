import { Menubar } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { MENU_BAR, menuItems } from "../editor/index.ts";
import { type BarItem, barItems } from "./extension-points.ts";
import { FailureBoundary } from "./failure-boundary.tsx";
import { returnFocus } from "./focus-return.ts";
import { Icon } from "./icon.tsx";
import { MenuEntries, MenuParts } from "./menu-entries.tsx";
import { Wordmark } from "./pixel-art.tsx";
import { useContributions } from "./subscriptions.ts";

function BrokenBarItem({ id }: Pick<BarItem, "id">): ReactNode {
  const message = `${id} stopped working`;
  return (
    <span role="alert" aria-label={message} data-tip={message} data-tip-note="The Console has the error">
      <Icon name="warning" tint="amber" />
    </span>
  );
}

export function BarItems({ bar }: Pick<BarItem, "bar">): ReactNode {
  return useContributions(barItems)
    .filter((item) => item.bar === bar)
    .map(({ id, Body }) => (
      <FailureBoundary key={id} name={id} resetKey={Body} fallback={<BrokenBarItem id={id} />}>
        <Body />
      </FailureBoundary>
    ));
}

export function MenuBar(): ReactNode {
  const items = useContributions(menuItems);
  const menus = Object.entries(MENU_BAR).filter(([menu]) => items.some((item) => item.menu === menu));
  const earlier = useRef<Element | null>(null);
  const noteFocus = (): void => {
    if (!document.activeElement?.closest("[role=menu]")) earlier.current = document.activeElement;
  };
  return (
    <header className="bar menu-bar">
      <Wordmark />
      <MenuParts value={Menubar}>
        <Menubar.Root
          className="menu-titles"
          loop
          onPointerDownCapture={noteFocus}
          onKeyDownCapture={noteFocus}
        >
          {menus.map(([menu, title]) => (
            <Menubar.Menu key={menu}>
              <Menubar.Trigger className="menu-title">{title}</Menubar.Trigger>
              <Menubar.Portal>
                <Menubar.Content
                  className="menu"
                  sideOffset={2}
                  loop
                  onCloseAutoFocus={(event) => returnFocus(event, earlier.current)}
                >
                  <MenuEntries menu={menu} />
                </Menubar.Content>
              </Menubar.Portal>
            </Menubar.Menu>
          ))}
        </Menubar.Root>
      </MenuParts>
      <div className="menu-middle">
        <BarItems bar="menu-middle" />
      </div>
      <div className="menu-end">
        <BarItems bar="menu-end" />
      </div>
    </header>
  );
}
