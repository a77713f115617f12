import { Command } from "cmdk";
import { Popover } from "radix-ui";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Button, Icon } from "../../ui/index.ts";

export interface PickerOption {
  readonly id: string;
  readonly label: string;
  readonly icon?: string | undefined;
  readonly tint?: string | undefined;
  readonly note?: string | undefined;
  /** Why it can't be chosen. */
  readonly disabled?: string | undefined;
}

/** A scene may have a hundred thousand nodes, so the rest are reached by typing more. */
const MOST_LISTED = 100;

/** The options whose label holds every word, with those that start with the text first. */
function search(options: readonly PickerOption[], text: string): readonly PickerOption[] {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") return options;
  const words = wanted.split(/\s+/);
  const found = options.filter(({ label }) => {
    const joined = label.toLowerCase().replaceAll(" ", "");
    return words.every((word) => joined.includes(word));
  });
  const rank = ({ label }: PickerOption): number => (label.toLowerCase().startsWith(wanted) ? 0 : 1);
  return found.sort((a, b) => rank(a) - rank(b));
}

interface Choices {
  /** Names the search field. */
  readonly prompt: string;
  /** Called once each time the picker opens. */
  options(): readonly PickerOption[];
  onPick(id: string): void;
}

function OptionList({ prompt, options, onPick }: Choices): ReactNode {
  const [all] = useState(options);
  const [text, setText] = useState("");
  const found = search(all, text);
  return (
    <Command label={prompt} shouldFilter={false} vimBindings={false} loop>
      <div className="search-field">
        <Icon name="search" size={14} />
        <Command.Input
          className="text-field"
          placeholder={prompt}
          value={text}
          onValueChange={setText}
          autoFocus
        />
      </div>
      <Command.List>
        {found.slice(0, MOST_LISTED).map(({ id, label, icon, tint, note, disabled }) => (
          <Command.Item
            key={id}
            className="menu-item"
            value={`#${id}`}
            disabled={disabled !== undefined}
            data-tip={disabled}
            onSelect={() => onPick(id)}
          >
            <span className="menu-mark">{icon && <Icon name={icon} tint={tint} />}</span>
            <span className="menu-label">{label}</span>
            <span className="picker-note ellipsis">{disabled ?? note}</span>
          </Command.Item>
        ))}
      </Command.List>
      {found.length === 0 && <p className="picker-note">Nothing matches.</p>}
      {found.length > MOST_LISTED && (
        <p className="picker-note">{`Type to reach ${found.length - MOST_LISTED} more.`}</p>
      )}
    </Command>
  );
}

/** A button that opens a list under a focused search field. Closed, it costs no more than a button. */
export function SearchPicker({
  prompt,
  options,
  onPick,
  ...button
}: Choices & ComponentProps<typeof Button>): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement>();
  const close = (): void => {
    setAnchor(undefined);
    anchor?.focus({ preventScroll: true });
  };
  const pick = (id: string): void => {
    close();
    onPick(id);
  };
  return (
    <>
      <Button
        aria-haspopup="dialog"
        aria-expanded={anchor !== undefined}
        onClick={({ currentTarget }) => setAnchor(anchor ? undefined : currentTarget)}
        {...button}
      />
      {anchor && (
        <Popover.Root open onOpenChange={() => setAnchor(undefined)}>
          <Popover.Anchor virtualRef={{ current: anchor }} />
          <Popover.Portal container={anchor.ownerDocument.body}>
            <Popover.Content
              className="search-picker"
              aria-label={prompt}
              align="start"
              sideOffset={2}
              collisionPadding={6}
              onOpenAutoFocus={(event) => event.preventDefault()}
              onEscapeKeyDown={close}
              // The button's own click closes it.
              onInteractOutside={(event) => anchor.contains(event.target as Node) && event.preventDefault()}
            >
              <OptionList prompt={prompt} options={options} onPick={pick} />
            </Popover.Content>
          </Popover.Portal>
        </Popover.Root>
      )}
    </>
  );
}
