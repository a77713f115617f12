import type { ReactNode } from "react";
import { Icon } from "./icon.tsx";

interface EmptyStateProps {
  readonly icon: string;
  readonly title: string;
  /** How to fill the panel. */
  readonly children: ReactNode;
}

export function EmptyState({ icon, title, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      <Icon name={icon} size={24} />
      <strong>{title}</strong>
      <span>{children}</span>
    </div>
  );
}
