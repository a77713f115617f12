import type { ReactNode } from "react";
import { defineService } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import { Caret, Icon, useCell, useEditor } from "../../ui/index.ts";

/** By title, so that a section stays folded from one node to the next. */
const foldedSections = defineService(() => new Cell<readonly string[]>([]));

interface FoldingSectionProps {
  readonly title: string;
  readonly icon: string;
  readonly tint: string | undefined;
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

export function FoldingSection({ title, icon, tint, action, children }: FoldingSectionProps): ReactNode {
  const cell = useEditor().service(foldedSections);
  const folded = useCell(cell);
  const open = !folded.includes(title);
  const toggle = (): void => cell.set(open ? [...folded, title] : folded.filter((other) => other !== title));
  return (
    <section aria-label={title}>
      <div className="section-header">
        <button type="button" className="section-title" aria-expanded={open} onClick={toggle}>
          <Caret towards={open ? "down" : "right"} />
          <Icon name={icon} tint={tint} />
          <span className="ellipsis">{title}</span>
        </button>
        {action}
      </div>
      {open && <div className="section-body property-grid">{children}</div>}
    </section>
  );
}
