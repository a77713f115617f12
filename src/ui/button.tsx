import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { Icon } from "./icon.tsx";

interface ButtonProps extends Omit<ComponentProps<"button">, "title"> {
  readonly icon?: string | undefined;
  readonly label?: string | undefined;
  /** The tooltip, and the name of a button that shows no label. */
  readonly title?: string | undefined;
  /** "quiet" has no frame until it is hovered. */
  readonly tone?: "primary" | "danger" | "quiet" | undefined;
}

/** A click leaves the focus where it was, so the keys of the view or the tree go on working. */
function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

export function Button({ icon, label, title, tone, className, children, ...rest }: ButtonProps): ReactNode {
  const iconOnly = icon !== undefined && label === undefined && !children;
  return (
    <button
      type="button"
      className={["button", iconOnly && "button-icon", tone && `button-${tone}`, className]
        .filter(Boolean)
        .join(" ")}
      aria-label={label === undefined ? title : undefined}
      data-tip={title}
      onMouseDown={keepFocus}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {label !== undefined && <span className="button-label">{label}</span>}
      {children}
    </button>
  );
}

interface SegmentedProps {
  readonly label?: string;
  readonly className?: string;
  readonly children: ReactNode;
}

/** Joins buttons into one control. */
export function Segmented({ label, className = "", children }: SegmentedProps): ReactNode {
  return (
    <fieldset className={`segmented ${className}`} aria-label={label}>
      {children}
    </fieldset>
  );
}
