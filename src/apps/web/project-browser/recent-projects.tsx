import type { ReactNode } from "react";
import { Button, EmptyState, Icon } from "../../../ui/index.ts";
import type { RecentProject } from "../../protocol.ts";

interface RecentProps {
  readonly projects: readonly RecentProject[];
  open(folder: string): void;
  forget(folder: string): void;
}

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export function RecentProjects({ projects, open, forget }: RecentProps): ReactNode {
  if (projects.length === 0) {
    return (
      <EmptyState icon="history" title="No recent projects">
        Choose New to make one, or Open to find one on this computer.
      </EmptyState>
    );
  }
  return (
    <ul className="project-list" aria-label="Recent projects">
      {projects.map(({ folder, name, opened, missing }) => (
        <li key={folder}>
          <button type="button" className="project-row" onClick={() => open(folder)}>
            <Icon name={missing ? "warning" : "scene"} size={20} tint={missing ? "amber" : "accent"} />
            <span className="project-names">
              <strong className="ellipsis">{name}</strong>
              <span className="ellipsis project-note">{folder}</span>
            </span>
            <span className="project-note">{missing ? "Moved or deleted" : DATE.format(opened)}</span>
          </button>
          <Button
            icon="close"
            tone="quiet"
            title={`Remove ${name} from this list`}
            onClick={() => forget(folder)}
          />
        </li>
      ))}
    </ul>
  );
}
