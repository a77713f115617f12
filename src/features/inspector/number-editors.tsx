import { type CSSProperties, memo, type PointerEvent, type ReactNode } from "react";
import { clampToField, type Field } from "../../document/index.ts";
import {
  DraftInput,
  type FieldEditorProps,
  type FieldWriter,
  followPress,
  type PanelDrag,
  type ValueChange,
} from "../../ui/index.ts";
import { parseEntry, tidyNumber } from "./arithmetic.ts";
import { dragOf } from "./edit-drag.ts";
import { hasSlider, keyStep, numberText, scrubStep, sliderValue } from "./number-text.ts";

type Numbers = readonly number[];

/** The characters that fit in one box of a vector. */
const AXIS_WIDTH = 7;

function itemNames({ kind, itemNames: given }: Field): readonly string[] {
  return given ?? (kind === "rect" ? ["X", "Y", "W", "H"] : ["X", "Y", "Z"]);
}

interface NumberBoxProps {
  readonly spec: Field;
  readonly label: string;
  readonly value: number;
  readonly mixed: boolean;
  /** Set if the number is one of a vector's or a rectangle's. */
  readonly axis?: number;
  readonly hidesUnit?: boolean;
  pin(): FieldWriter;
}

/** Turns a change of one number into a change of the field's whole value, kept within its range. */
function changeOf({ spec, axis }: NumberBoxProps, change: (before: number) => number): ValueChange {
  const clamped = (before: number): number => clampToField(spec, change(before));
  if (axis === undefined) return (before) => clamped(before as number);
  return (before) => (before as Numbers).with(axis, clamped((before as Numbers)[axis] as number));
}

/** Each target moves from its own value, so a scrub keeps the differences between them. */
function scrub(box: NumberBoxProps, startX: number): PanelDrag {
  const edit = box.pin().begin();
  let lastX = startX;
  let pixels = 0;
  return dragOf(edit, ({ clientX, shiftKey }) => {
    pixels += (clientX - lastX) * (shiftKey ? 0.1 : 1);
    lastX = clientX;
    const offset = (Math.round(pixels * 10) / 10) * scrubStep(box.spec);
    // Adding a round offset leaves noise near zero, which significant digits alone would keep.
    edit.update(
      changeOf(box, (before) => (offset === 0 ? before : tidyNumber(Number((before + offset).toFixed(10))))),
    );
  });
}

const NumberBox = memo(function NumberBox(box: NumberBoxProps): ReactNode {
  const { spec, label, value, mixed, axis, pin } = box;
  const onPointerDown = (event: PointerEvent<HTMLElement>): void => {
    const input = event.currentTarget.querySelector("input");
    if (event.button !== 0 || event.currentTarget.ownerDocument.activeElement === input) return;
    event.preventDefault();
    followPress(event.nativeEvent, event.currentTarget, {
      begin: () => scrub(box, event.clientX),
      click: () => input?.focus(),
    });
  };
  const pinText = (): ((text: string) => void) => {
    const writer = pin();
    return (text) => writer.set(changeOf(box, parseEntry(text, spec.unit)));
  };
  const step = (direction: number, fine: boolean): void =>
    pin().set(
      changeOf(box, (before) => tidyNumber(Number((before + direction * keyStep(spec, fine)).toFixed(10)))),
    );
  const width = axis === undefined ? (hasSlider(spec) ? 5 : 12) : spec.unit === "°" ? 6 : AXIS_WIDTH;
  const shown = mixed ? "" : numberText(spec, value, width);
  return (
    <div className="number-box" data-mixed={mixed || undefined} onPointerDown={onPointerDown}>
      {axis !== undefined && (
        <span className="axis-tab" data-axis={itemNames(spec)[axis]} aria-hidden>
          {itemNames(spec)[axis]}
        </span>
      )}
      <DraftInput
        className="number-input"
        aria-label={label}
        placeholder={mixed ? "Mixed" : undefined}
        shown={shown}
        exact={mixed ? "" : String(value)}
        pin={pinText}
        onStep={step}
      />
      {spec.unit && !mixed && !box.hidesUnit && (
        <span className="number-unit" data-unit={spec.unit}>
          {spec.unit}
        </span>
      )}
    </div>
  );
});

/** For the pointer only. The box beside it is the same field for the keyboard. */
function Slider(box: NumberBoxProps): ReactNode {
  const onPointerDown = (event: PointerEvent<HTMLElement>): void => {
    if (event.button !== 0) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const begin = (): PanelDrag => {
      const edit = box.pin().begin();
      return dragOf(edit, ({ clientX }) =>
        edit.update(changeOf(box, () => sliderValue(box.spec, (clientX - left) / width))),
      );
    };
    followPress(event.nativeEvent, event.currentTarget, { begin, atOnce: true });
  };
  const { min = 0, max = 1 } = box.spec;
  const style = {
    "--filled": `${box.mixed ? 0 : ((box.value - min) / (max - min)) * 100}%`,
  } as CSSProperties;
  return (
    <div
      className="slider"
      style={style}
      data-mixed={box.mixed || undefined}
      aria-hidden
      onPointerDown={onPointerDown}
    />
  );
}

export function NumberEditor({ spec, label, value, mixed, pin }: FieldEditorProps): ReactNode {
  const box = { spec, label, value: value as number, mixed: mixed[0] === true, pin };
  return (
    <>
      {hasSlider(spec) && <Slider {...box} />}
      <NumberBox {...box} />
    </>
  );
}

export function VectorEditor({ spec, label, value, mixed, pin }: FieldEditorProps): ReactNode {
  // Three to a row, a box has room for a long number or for its unit, and the three should look alike.
  const hidesUnit =
    spec.kind === "vec3" &&
    spec.unit !== "°" &&
    (value as Numbers).some((item) => numberText(spec, item, AXIS_WIDTH).length > 4);
  return (value as Numbers).map((item, axis) => {
    const name = itemNames(spec)[axis];
    const box = { spec, label: `${label} ${name}`, value: item, mixed: mixed[axis] === true, axis, pin };
    return <NumberBox key={name} {...box} hidesUnit={hidesUnit} />;
  });
}

export function RectEditor(props: FieldEditorProps): ReactNode {
  return (
    <div className="rect-boxes">
      <VectorEditor {...props} />
    </div>
  );
}
