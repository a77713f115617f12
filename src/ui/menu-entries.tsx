import { DropdownMenu, type Menubar } from "radix-ui";
import { createContext, Fragment, type ReactNode, useContext } from "react";
import { argsOf, type CommandItem, type MenuContext, menuGroups, type SubmenuItem } from "../editor/index.ts";
import { useCommandState } from "./command-button.tsx";
import { useEditor } from "./editor-context.ts";
import { FailureBoundary } from "./failure-boundary.tsx";
import { Caret, Icon } from "./icon.tsx";
import { chordLabel } from "./platform.ts";
import { useWindow } from "./window-context.ts";

/** Radix has the same parts twice over, and each works only under its own kind of root. */
export const MenuParts = createContext<typeof DropdownMenu | typeof Menubar>(DropdownMenu);

interface MenuOptionProps {
  readonly label: string;
  readonly icon?: string | undefined;
  readonly tint?: string | undefined;
  /** Drawn in place of an icon. */
  readonly mark?: ReactNode;
  readonly shortcut?: string | undefined;
  readonly checked?: boolean | undefined;
  /** Why it can't be chosen. */
  readonly disabled?: string | undefined;
  onSelect(): void;
}

export function MenuOption({
  label,
  icon,
  tint,
  mark,
  shortcut,
  checked,
  disabled,
  onSelect,
}: MenuOptionProps): ReactNode {
  const { Item } = useContext(MenuParts);
  return (
    <Item
      className="menu-item"
      role={checked === undefined ? "menuitem" : "menuitemcheckbox"}
      aria-checked={checked}
      disabled={disabled !== undefined}
      data-tip={disabled}
      textValue={label}
      // The menu closes first, so that it does not take the focus back from whatever this opens.
      onSelect={() => queueMicrotask(onSelect)}
    >
      <span className="menu-mark">{mark ?? (icon && <Icon name={icon} tint={tint} />)}</span>
      <span className="menu-label">{label}</span>
      {checked && <Icon name="check" size={14} tint="accent" />}
      {shortcut && (
        <span className="menu-shortcut" aria-hidden>
          {chordLabel(shortcut)}
        </span>
      )}
    </Item>
  );
}

export function MenuDivider(): ReactNode {
  const { Separator } = useContext(MenuParts);
  return <Separator className="menu-divider" />;
}

interface EntryProps<Item> {
  readonly item: Item;
  readonly context: MenuContext;
}

function CommandEntry({ item, context }: EntryProps<CommandItem>): ReactNode {
  const editor = useEditor();
  const args = argsOf(item, context);
  const state = useCommandState(item.command, args);
  if (!state) return null;
  const run = (): void => void editor.invoke(item.command, args);
  return <MenuOption {...state} label={item.label ?? state.title} icon={item.icon} onSelect={run} />;
}

function SubmenuEntry({ item, context }: EntryProps<SubmenuItem>): ReactNode {
  const { Sub, SubTrigger, SubContent, Portal } = useContext(MenuParts);
  const isEmpty = menuGroups(useEditor(), item.submenu, context).length === 0;
  return (
    <Sub>
      <SubTrigger
        className="menu-item"
        disabled={isEmpty}
        data-tip={isEmpty ? "There is nothing to list" : undefined}
      >
        <span className="menu-mark">{item.icon && <Icon name={item.icon} />}</span>
        <span className="menu-label">{item.label}</span>
        <Caret towards="right" />
      </SubTrigger>
      <Portal container={useWindow().document.body}>
        <SubContent className="menu" sideOffset={4} alignOffset={-4} collisionPadding={6} loop>
          <MenuEntries menu={item.submenu} context={context} />
        </SubContent>
      </Portal>
    </Sub>
  );
}

const NO_CONTEXT: MenuContext = {};

/** The items that plugins have put in one menu. It is mounted only while that menu is open. */
export function MenuEntries({
  menu,
  context = NO_CONTEXT,
}: {
  readonly menu: string;
  readonly context?: MenuContext | undefined;
}): ReactNode {
  return menuGroups(useEditor(), menu, context).map((items, index) => (
    <Fragment key={items[0]?.group}>
      {index > 0 && <MenuDivider />}
      {items.map((item) =>
        "submenu" in item ? (
          <SubmenuEntry key={item.submenu} item={item} context={context} />
        ) : (
          <FailureBoundary
            key={JSON.stringify([item.command, item.label, item.args])}
            name={item.command}
            fallback={false}
          >
            <CommandEntry item={item} context={context} />
          </FailureBoundary>
        ),
      )}
    </Fragment>
  ));
}
