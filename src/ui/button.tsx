import { type ComponentProps, type MouseEvent, type ReactNode, useId } from "react";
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

function PlainButton({ icon, label, title, tone, className, children, ...rest }: ButtonProps): ReactNode {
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

/** A button whose text is a value is labelled as a field is, and the value is its description. */
function ValueButton({ "aria-label": name, ...rest }: ButtonProps): ReactNode {
  const ownId = useId();
  const id = rest.id ?? ownId;
  return (
    <>
      <PlainButton aria-label={undefined} aria-description={rest.label} {...rest} id={id} />
      <label className="unseen-label" htmlFor={id}>
        {name}
      </label>
    </>
  );
}

export function Button(props: ButtonProps): ReactNode {
  const { "aria-label": name, label, children } = props;
  const showsValue = name !== undefined && name !== label && (label !== undefined || Boolean(children));
  return showsValue ? <ValueButton {...props} /> : <PlainButton {...props} />;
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
