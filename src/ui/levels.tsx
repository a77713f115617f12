import type { ReactNode } from "react";
import type { LogLevel } from "../editor/index.ts";
import { Button, Segmented } from "./button.tsx";
import { Icon } from "./icon.tsx";
import "./styles/lists.css";

const TITLES: Record<LogLevel, string> = { error: "Errors", warning: "Warnings", info: "Messages" };

export function shortCount(count: number): string {
  return count > 9999 ? "9999+" : String(count);
}

/** For a panel's tab. It is red if there is an error, and absent if there is nothing to count. */
export function LevelBadge({
  errors,
  warnings,
}: {
  readonly errors: number;
  readonly warnings: number;
}): ReactNode {
  if (errors + warnings === 0) return null;
  return (
    <span
      className="level-badge"
      data-level={errors > 0 ? "error" : "warning"}
      data-tip="Errors and warnings"
      data-aside={shortCount(errors + warnings)}
      role="img"
      aria-label={`${errors + warnings} in all`}
    />
  );
}

export function LevelIcon({ level }: { readonly level: LogLevel }): ReactNode {
  return (
    <span className="level-icon" data-level={level} role="img" aria-label={level}>
      <Icon name={level} size={14} />
    </span>
  );
}

interface LevelFilterProps {
  readonly counts: readonly (readonly [LogLevel, number])[];
  readonly hidden: readonly LogLevel[];
  onChange(hidden: readonly LogLevel[]): void;
}

export function LevelFilter({ counts, hidden, onChange }: LevelFilterProps): ReactNode {
  return (
    <Segmented label="Levels" className="level-filter">
      {counts.map(([level, count]) => {
        const shown = !hidden.includes(level);
        return (
          <Button
            key={level}
            icon={level}
            title={TITLES[level]}
            aria-label={TITLES[level]}
            aria-description={String(count)}
            data-level={level}
            aria-pressed={shown}
            onClick={() => onChange(shown ? [...hidden, level] : hidden.filter((other) => other !== level))}
          >
            <span>{shortCount(count)}</span>
          </Button>
        );
      })}
    </Segmented>
  );
}
