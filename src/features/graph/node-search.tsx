import { Command } from "cmdk";
import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import type { Point } from "../../editor/index.ts";
import { Icon } from "../../ui/index.ts";
import { searchChoices } from "./connections.ts";
import type { NodeChoice } from "./graph-rules.ts";

interface NodeSearchProps {
  /** In the window's pixels. */
  readonly at: Point;
  readonly container: HTMLElement;
  readonly choices: readonly NodeChoice[];
  /** Undefined if it was dismissed. */
  onClose(choice: NodeChoice | undefined): void;
}

function ChoiceList({ choices, onClose }: Pick<NodeSearchProps, "choices" | "onClose">): ReactNode {
  const [text, setText] = useState("");
  const [current, setCurrent] = useState("");
  const found = searchChoices(choices, text);
  const keyOf = (choice: NodeChoice): string => String(choices.indexOf(choice));
  return (
    <Command
      label="Add a node"
      shouldFilter={false}
      vimBindings={false}
      value={current}
      onValueChange={setCurrent}
      loop
    >
      <div className="search-field">
        <Icon name="search" size={14} />
        <Command.Input
          className="text-field"
          placeholder="Add a node"
          value={text}
          onValueChange={setText}
          autoFocus
        />
      </div>
      <Command.List>
        {found.map((choice) => (
          <Command.Item
            key={keyOf(choice)}
            className="menu-item"
            value={keyOf(choice)}
            onSelect={() => onClose(choice)}
          >
            <span className="menu-label">{choice.title}</span>
            <span className="picker-note ellipsis">{choice.group}</span>
          </Command.Item>
        ))}
      </Command.List>
      <p className="picker-note">
        {found.length === 0 ? "Nothing matches." : found.find((choice) => keyOf(choice) === current)?.hint}
      </p>
    </Command>
  );
}

export function NodeSearch({ at, container, choices, onClose }: NodeSearchProps): ReactNode {
  const anchor = { getBoundingClientRect: () => new DOMRect(at.x, at.y, 0, 0) };
  return (
    <Popover.Root open onOpenChange={() => onClose(undefined)}>
      <Popover.Anchor virtualRef={{ current: anchor }} />
      <Popover.Portal container={container}>
        <Popover.Content
          className="search-picker graph-search"
          aria-label="Add a node"
          align="start"
          collisionPadding={6}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <ChoiceList choices={choices} onClose={onClose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
