import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button.tsx";
import { Icon } from "./icon.tsx";
import { leaveField } from "./platform.ts";

interface SearchFieldProps extends Omit<ComponentProps<"input">, "onChange"> {
  readonly label: string;
  readonly value: string;
  onChange(text: string): void;
}

/** Escape empties it. */
export function SearchField({ label, value, onChange, onKeyDown, ...rest }: SearchFieldProps): ReactNode {
  return (
    <div className="search-field">
      <Icon name="search" size={14} />
      <input
        type="search"
        className="text-field"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        autoComplete="off"
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Escape" && value === "") leaveField(event.currentTarget);
          else if (event.key === "Escape") onChange("");
          else onKeyDown?.(event);
        }}
        {...rest}
      />
      {value !== "" && (
        <Button icon="close" tone="quiet" title="Clear the search" onClick={() => onChange("")} />
      )}
    </div>
  );
}
