import { type KeyboardEvent, type ReactNode, useEffect } from "react";
import { Button, Segmented } from "./button.tsx";
import { MenuOption } from "./menu-entries.tsx";
import { isTextField } from "./platform.ts";
import { Dropdown } from "./popup-menu.tsx";
import { useCell, useDerived } from "./subscriptions.ts";
import type { TimelineProps } from "./time-ruler.tsx";
import type { Transport } from "./transport.ts";
import { useWindow } from "./window-context.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];
const ZOOM_STEP = 1.6;

/** Advances a transport at each of this window's frames, for as long as it plays and the component is shown. */
export function useTransportClock(transport: Transport): void {
  const view = useWindow();
  const playing = useCell(transport.playing);
  useEffect(() => {
    if (!playing) return;
    let last: number | undefined;
    const frame = (now: number): void => {
      request = view.requestAnimationFrame(frame);
      transport.advance((now - (last ?? now)) / 1000);
      last = now;
    };
    let request = view.requestAnimationFrame(frame);
    return () => view.cancelAnimationFrame(request);
  }, [view, playing, transport]);
}

/** For the `onKeyDown` of whatever holds a timeline. */
export function takeTransportKey(event: KeyboardEvent, { transport, scale }: TimelineProps): void {
  const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
  if (event.defaultPrevented || ctrlKey || metaKey || altKey || isTextField(target)) return;
  // On a button, Space is a click.
  if (key === " " && !shiftKey && !(target as Element).closest(".button")) transport.toggle();
  else if (key === "Home") transport.rewind();
  else if (key === "," || key === ".") transport.step(key === "," ? -1 : 1);
  else if (key === "f") scale.fit();
  else return;
  event.preventDefault();
}

function Clock({ transport }: Pick<TimelineProps, "transport">): ReactNode {
  const text = useDerived(
    [transport.time, transport.length],
    () => `${transport.position.toFixed(2)} / ${transport.length.value.toFixed(2)} s`,
  );
  return (
    <span className="transport-clock" style={{ width: `${text.length + 1}ch` }}>
      {text}
    </span>
  );
}

/** Rewind, step, play and pause, the time and the speed. It goes in a panel's toolbar. */
export function TransportControls({ transport }: Pick<TimelineProps, "transport">): ReactNode {
  const [playing, speed] = [useCell(transport.playing), useCell(transport.speed)];
  const speeds = (): ReactNode =>
    SPEEDS.map((one) => (
      <MenuOption
        key={one}
        label={`${one}×`}
        checked={one === speed}
        onSelect={() => transport.speed.set(one)}
      />
    ));
  return (
    <>
      <Segmented label="Transport">
        <Button icon="rewind" title="Rewind" data-tip-keys="Home" onClick={() => transport.rewind()} />
        <Button
          icon="frame-back"
          title="Previous frame"
          data-tip-keys=","
          onClick={() => transport.step(-1)}
        />
        <Button
          icon={playing ? "hold" : "play"}
          title={playing ? "Pause the preview" : "Play the preview"}
          data-tip-keys="Space"
          onClick={() => transport.toggle()}
        />
        <Button icon="frame-on" title="Next frame" data-tip-keys="." onClick={() => transport.step(1)} />
      </Segmented>
      <Clock transport={transport} />
      <Dropdown label={`${speed}×`} title="Speed of the preview" options={speeds} />
    </>
  );
}

export function ZoomControls({ transport, scale }: TimelineProps): ReactNode {
  const whyNot = useDerived([scale.changed], () => (scale.isZoomed ? undefined : "All of it is in view"));
  const widening = { "aria-disabled": whyNot !== undefined || undefined, "data-tip-note": whyNot };
  const zoom = (factor: number): void =>
    scale.zoom(factor, Math.min(Math.max(scale.shareOf(transport.position), 0), 1));
  return (
    <Segmented label="Zoom">
      <Button icon="zoom-out" title="Zoom out" {...widening} onClick={() => zoom(1 / ZOOM_STEP)} />
      <Button
        icon="zoom-in"
        title="Zoom in"
        data-tip-note="Or Ctrl with the wheel. Shift pans"
        onClick={() => zoom(ZOOM_STEP)}
      />
      <Button icon="fit-width" title="Show all" data-tip-keys="F" {...widening} onClick={() => scale.fit()} />
    </Segmented>
  );
}
