import type { ReactNode } from "react";
import { Icon } from "./icon.tsx";

interface BannerProps {
  readonly tone: "error" | "warning";
  readonly message: string;
  /** Its buttons. */
  readonly children?: ReactNode;
}

/** A line across the window, for what is too large for a toast. */
export function Banner({ tone, message, children }: BannerProps): ReactNode {
  return (
    <div className="banner" data-tone={tone} role="alert">
      <Icon name={tone} />
      <span className="markable">{message}</span>
      {children}
    </div>
  );
}
