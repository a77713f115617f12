import type { CSSProperties, ReactNode } from "react";

interface RangeSliderProps {
  readonly label: string;
  readonly min: number;
  readonly max: number;
  readonly step?: number;
  readonly value: number;
  onChange(value: number): void;
}

/** A field's slider for a toolbar, where no number box takes the keys. The browser's own lies unseen over it. */
export function RangeSlider({ label, onChange, ...range }: RangeSliderProps): ReactNode {
  const { min, max, value } = range;
  const style = { "--filled": `${((value - min) / (max - min)) * 100}%` } as CSSProperties;
  return (
    <span className="slider range-slider" style={style}>
      <input
        type="range"
        aria-label={label}
        {...range}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
    </span>
  );
}
