import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import { MathUtils } from "three";
import { resourceTable, type Transaction, titleCase } from "../../document/index.ts";
import { followPress, type PanelDrag, useCell, useSignal } from "../../ui/index.ts";
import { loopRange } from "../audio/draw.ts";
import { loopOf, type SoundSession } from "./sound-session.ts";
import { WavePicture } from "./wave-picture.tsx";

/** In seconds. */
const SHORTEST_LOOP = 0.001;

function secondsAt({ clientX }: { readonly clientX: number }, within: Element, duration: number): number {
  const { left, width } = (within.closest(".waveform") as HTMLElement).getBoundingClientRect();
  return MathUtils.clamp((clientX - left) / width, 0, 1) * duration;
}

function LoopPoint({
  session,
  name,
}: {
  readonly session: SoundSession;
  readonly name: "loopStart" | "loopEnd";
}): ReactNode {
  const { duration } = useCell(session.player.buffer);
  const [start, end] = loopRange(loopOf(session), duration);
  const [value, min, max] =
    name === "loopStart" ? [start, 0, end - SHORTEST_LOOP] : [end, start + SHORTEST_LOOP, duration];
  const label = titleCase(name);
  const write = (transaction: Transaction, seconds: number): void => {
    const point = Number(MathUtils.clamp(seconds, min, max).toFixed(4));
    transaction.put(resourceTable, {
      ...session.main,
      loop: true,
      [name]: name === "loopEnd" && seconds >= duration ? 0 : point,
    });
  };
  const onPointerDown = (press: PointerEvent): void => {
    press.stopPropagation();
    const marker = press.currentTarget;
    const begin = (): PanelDrag => {
      const edit = session.document.begin(`Set ${label}`);
      return {
        move: (event) => edit.isOpen && edit.update(() => write(edit, secondsAt(event, marker, duration))),
        release: () => edit.commit(),
        cancel: () => edit.cancel(),
      };
    };
    if (press.button === 0) followPress(press.nativeEvent, marker, { begin });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    session.document.transact(`Set ${label}`, (edit) =>
      write(edit, value + step * duration * (event.shiftKey ? 0.001 : 0.01)),
    );
  };
  return (
    <div
      className="loop-point"
      role="slider"
      tabIndex={0}
      aria-label={`${label} marker`}
      aria-valuenow={value}
      aria-valuemin={0}
      aria-valuemax={duration}
      data-tip={label}
      data-point={name}
      style={{ left: `${(value / duration) * 100}%` }}
      onKeyDown={onKeyDown}
      onPointerDown={onPointerDown}
    />
  );
}

/** A press plays from there. */
export function Waveform({ session }: { readonly session: SoundSession }): ReactNode {
  const { player } = session;
  const buffer = useCell(player.buffer);
  useSignal(session.document.changed);
  const loop = loopOf(session);
  const [start, end] = loopRange(loop, buffer.duration).map(
    (seconds) => (seconds / buffer.duration) * 100,
  ) as [number, number];
  return (
    <div
      className="waveform"
      onPointerDown={(event) => player.play(loop, secondsAt(event, event.currentTarget, buffer.duration))}
    >
      {loop.loop && <div className="loop-span" style={{ left: `${start}%`, width: `${end - start}%` }} />}
      <WavePicture player={player} />
      <LoopPoint session={session} name="loopStart" />
      <LoopPoint session={session} name="loopEnd" />
    </div>
  );
}
