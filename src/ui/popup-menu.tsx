import { DropdownMenu } from "radix-ui";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import type { MenuContext, Point } from "../editor/index.ts";
import { Button } from "./button.tsx";
import { returnFocus } from "./focus-return.ts";
import { Caret } from "./icon.tsx";
import { MenuEntries } from "./menu-entries.tsx";
import { useWindow } from "./window-context.ts";

interface FloatingMenuProps {
  /** In the page's CSS pixels. With a size, the menu opens below that box, and is at least as wide. */
  readonly at: Point & { readonly width?: number; readonly height?: number };
  readonly children: ReactNode;
  onClose(): void;
}

/** React passes a portal's events to the component that opened it, which must not take them for its own. */
function keepInside(event: { stopPropagation(): void }): void {
  event.stopPropagation();
}

const ARROW_STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

/** Radix looks for the focus in the main document, so in a pop-out its arrow keys would run to the last item. */
function stepThroughItems(event: KeyboardEvent): void {
  const step = ARROW_STEPS[event.key];
  const focused = event.target as HTMLElement;
  if (step === undefined || focused.ownerDocument === window.document) return;
  const menu = focused.closest("[role=menu]");
  const items = [...(menu?.querySelectorAll<HTMLElement>(".menu-item:not([data-disabled])") ?? [])];
  const from = items.includes(focused) ? items.indexOf(focused) : Math.min(-step, 0);
  items.at((from + step) % items.length)?.focus();
  event.preventDefault();
  event.stopPropagation();
}

function FloatingMenu({ at, children, onClose }: FloatingMenuProps): ReactNode {
  const { document } = useWindow();
  const [earlier] = useState(document.activeElement);
  const anchor = { left: at.x, top: at.y, width: at.width ?? 0, height: at.height ?? 0 };
  return createPortal(
    <DropdownMenu.Root open onOpenChange={onClose}>
      <DropdownMenu.Trigger asChild>
        <span className="menu-anchor" style={anchor} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        className="menu"
        // Beside a point, a long menu slides up to fit. Below it, it would have to scroll.
        side={at.height === undefined ? "right" : "bottom"}
        align="start"
        sideOffset={2}
        collisionPadding={6}
        loop
        onCloseAutoFocus={(event) => returnFocus(event, earlier)}
        onClick={keepInside}
        onKeyDown={keepInside}
        onKeyDownCapture={stepThroughItems}
      >
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Root>,
    document.body,
  );
}

interface PopupMenuProps {
  readonly menu: string;
  readonly context?: MenuContext;
  /** In the page's CSS pixels. */
  readonly at: Point;
  onClose(): void;
}

/** A context menu. It is open for as long as it is mounted. */
export function PopupMenu({ menu, context, at, onClose }: PopupMenuProps): ReactNode {
  return (
    <FloatingMenu at={at} onClose={onClose}>
      <MenuEntries menu={menu} context={context} />
    </FloatingMenu>
  );
}

interface DropdownProps extends ComponentProps<typeof Button> {
  /** Gives the `MenuOption`s. It is called only while the menu is open. */
  options(): ReactNode;
}

/** A button that opens a menu. Closed, it costs no more than a button. */
export function Dropdown({ options, ...button }: DropdownProps): ReactNode {
  const [box, setBox] = useState<DOMRect>();
  return (
    <>
      <Button
        aria-haspopup="menu"
        aria-expanded={box !== undefined}
        onClick={(event) => setBox(event.currentTarget.getBoundingClientRect())}
        {...button}
      />
      {box && (
        <FloatingMenu at={box} onClose={() => setBox(undefined)}>
          {options()}
        </FloatingMenu>
      )}
    </>
  );
}

interface MenuButtonProps {
  readonly menu: string;
  readonly label: string;
  readonly icon?: string;
  /** The tooltip, for a label that is a bare value. */
  readonly title?: string;
  /** Shows the icon alone, with the label as its tooltip. */
  readonly iconOnly?: boolean;
}

export function MenuButton({ menu, label, icon, title, iconOnly }: MenuButtonProps): ReactNode {
  const options = (): ReactNode => <MenuEntries menu={menu} />;
  if (iconOnly) return <Dropdown icon={icon} title={label} options={options} />;
  return (
    <Dropdown icon={icon} label={label} title={title} options={options}>
      <Caret />
    </Dropdown>
  );
}
