import {
  type CSSProperties,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { type FieldPlace, type Fields, type Json, titleCase, viewFields } from "../../document/index.ts";
import {
  Button,
  type FieldEditorProps,
  type FieldWriter,
  followPress,
  Notice,
  narrowWriter,
  type PanelDrag,
  PropertyRows,
} from "../../ui/index.ts";
import { dragOf } from "./edit-drag.ts";
import "./key-track.css";
import { placeFor, roundTime, type TimedKey, type TimedKeys, timeBeside, withKey } from "./timed-keys.ts";

/** What differs between a curve and a gradient. Heights run from 0 at the bottom of the track to 1 at its top. */
export interface TrackKind {
  readonly noun: "key" | "stop";
  /** The rows that edit the chosen key. */
  readonly fields: Fields;
  /** A key that leaves the look as it is or, given a height, one at that height. */
  create(time: number, height?: number): TimedKey;
  raise?(key: TimedKey, height: number): TimedKey;
  styleOf(key: TimedKey): CSSProperties;
}

interface KeyTrackProps extends FieldEditorProps {
  readonly kind: TrackKind;
  /** The picture behind the keys. */
  readonly children: ReactNode;
}

const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The chosen key's index. After a key is added or removed, the focus follows the choice. */
function useChoice(
  track: { readonly current: HTMLElement | null },
  count: number,
): readonly [number, (index: number) => void] {
  const [choice, setChoice] = useState<{ readonly index: number }>();
  const index = Math.min(choice?.index ?? 0, count - 1);
  useLayoutEffect(() => {
    if (choice) track.current?.querySelectorAll("button")[choice.index]?.focus({ preventScroll: true });
  }, [choice, track]);
  return [index, (next) => setChoice({ index: next })];
}

/** Commits any half-typed text, and gives the keys as that leaves them. */
function useSettledKeys(track: { readonly current: HTMLElement | null }, keys: TimedKeys): () => TimedKeys {
  const latest = useRef(keys);
  useLayoutEffect(() => {
    latest.current = keys;
  });
  return () => {
    flushSync(() => track.current?.ownerDocument.querySelector<HTMLElement>("input:focus")?.blur());
    return latest.current;
  };
}

/**
 * Edits keys along a time from 0 to 1. The keys are one value: where targets differ, an edit gives them all the
 * keys that are shown.
 */
export function KeyTrack({ kind, label, value, mixed: [mixed], pin, children }: KeyTrackProps): ReactNode {
  const keys = value as TimedKeys;
  const track = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useChoice(track, keys.length);
  const settledKeys = useSettledKeys(track, keys);
  const { noun } = kind;

  const moved = (from: TimedKeys, index: number, across: number, up: number): TimedKeys => {
    const key = from[index] as TimedKey;
    const raised = up !== 0 && kind.raise ? kind.raise(key, up) : key;
    return withKey(from, index, { ...raised, time: across === 0 ? key.time : roundTime(key.time + across) });
  };
  const addBeside = (): void => {
    const from = settledKeys();
    const time = timeBeside(from, chosen);
    pin().set(() => from.toSpliced(placeFor(from, time), 0, kind.create(time)));
    choose(placeFor(from, time));
  };
  const remove = (): void => {
    if (keys.length === 1) return;
    const from = settledKeys();
    pin().set(() => from.toSpliced(chosen, 1));
    choose(Math.max(chosen - 1, 0));
  };
  const drag = (press: PointerEvent, from: TimedKeys, index: number): PanelDrag => {
    const { width, height } = (track.current as HTMLElement).getBoundingClientRect();
    const edit = pin().begin();
    return dragOf(edit, ({ clientX, clientY }) =>
      edit.update(() =>
        moved(from, index, (clientX - press.clientX) / width, (press.clientY - clientY) / height),
      ),
    );
  };
  const pressKey = (event: PointerEvent, index: number): void => {
    if (event.button !== 0) return;
    event.stopPropagation();
    followPress(event.nativeEvent, event.currentTarget, { begin: () => drag(event, settledKeys(), index) });
  };
  const pressTrack = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    event.preventDefault();
    const { left, bottom, width, height } = event.currentTarget.getBoundingClientRect();
    const time = roundTime((event.clientX - left) / width);
    const from = settledKeys();
    const index = placeFor(from, time);
    const added = from.toSpliced(index, 0, kind.create(time, (bottom - event.clientY) / height));
    followPress(event.nativeEvent, event.currentTarget, {
      begin: () => drag(event, added, index),
      atOnce: true,
    });
    choose(index);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    const step = event.shiftKey ? 0.001 : 0.01;
    if (arrow) pin().set(() => moved(keys, chosen, arrow[0] * step, arrow[1] * step));
    else if (event.key === "Delete" || event.key === "Backspace") remove();
    else if (event.key === "Enter" || event.key === "Insert") addBeside();
    else return;
    event.preventDefault();
  };
  const pinKeyField = ({ path: [name = ""] }: FieldPlace): FieldWriter =>
    narrowWriter(pin(), (change) => (before) => {
      const from = mixed ? keys : (before as TimedKeys);
      const key = from[chosen];
      if (!key) return before;
      return withKey(from, chosen, {
        ...key,
        [name]: change((key[name] ?? kind.fields[name]?.default) as Json),
      });
    });
  const rows = viewFields(kind.fields, [keys[chosen]]).map((row) => ({
    ...row,
    label: `${label} ${row.title}`,
  }));

  return (
    <fieldset className="field-parts key-editor" data-noun={noun} aria-label={`${label} editor`}>
      {mixed && <Notice>The nodes differ. An edit gives them all this one.</Notice>}
      <div className="key-frame">
        <div ref={track} className="key-track" onPointerDown={pressTrack}>
          {children}
          {keys.map((key, index) => (
            <button
              // biome-ignore lint/suspicious/noArrayIndexKey: a key has no identity but its place
              key={index}
              type="button"
              className="key-marker"
              style={{ left: `${key.time * 100}%`, ...kind.styleOf(key) }}
              aria-label={`${label} ${noun} ${index + 1}`}
              aria-pressed={index === chosen}
              onFocus={() => index !== chosen && choose(index)}
              onPointerDown={(event) => pressKey(event, index)}
              onKeyDown={onKeyDown}
            />
          ))}
        </div>
      </div>
      <div className="field-control">
        <span className="field-summary ellipsis">{`${titleCase(noun)} ${chosen + 1} of ${keys.length}`}</span>
        <Button
          icon="plus"
          title={`Add a ${noun} to ${label}`}
          data-tip-note="Or click the picture, or press Enter"
          onClick={addBeside}
        />
        <Button
          icon="trash"
          title={`Remove the ${noun} from ${label}`}
          aria-disabled={keys.length === 1 || undefined}
          data-tip-note={keys.length === 1 ? `It needs at least one ${noun}` : "Or press Delete"}
          onClick={remove}
        />
      </div>
      <PropertyRows key={chosen} fields={rows} pin={pinKeyField} />
    </fieldset>
  );
}
