import { type ReactNode, useEffect, useRef } from "react";
import { useCell, useRestyling, useSize, windowOf } from "../../ui/index.ts";
import type { SoundPlayer } from "./sound-player.ts";

/** Each channel in a band of its own, with the lowest and the highest sample of each column. */
function paint(canvas: HTMLCanvasElement, buffer: AudioBuffer): void {
  const view = windowOf(canvas);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * view.devicePixelRatio),
  ) as [number, number];
  Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = view.getComputedStyle(canvas).color;
  const band = height / buffer.numberOfChannels;
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel);
    for (let x = 0; x < width; x++) {
      let [low, high] = [0, 0];
      const first = Math.floor((x / width) * samples.length);
      for (const sample of samples.subarray(
        first,
        Math.max(Math.floor(((x + 1) / width) * samples.length), first + 1),
      )) {
        low = Math.min(low, sample);
        high = Math.max(high, sample);
      }
      context.fillRect(x, band * (channel + 0.5 - high * 0.45), 1, Math.max(band * (high - low) * 0.45, 1));
    }
  }
}

function Playhead({ player }: { readonly player: SoundPlayer }): ReactNode {
  const line = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = line.current as HTMLElement;
    const view = windowOf(element);
    let frame = 0;
    const move = (): void => {
      element.style.left = `${Math.min(player.position / player.buffer.value.duration, 1) * 100}%`;
      frame = view.requestAnimationFrame(move);
    };
    move();
    return () => view.cancelAnimationFrame(frame);
  }, [player]);
  return <div ref={line} className="playhead" />;
}

/** Goes in an element of the class "waveform". */
export function WavePicture({ player }: { readonly player: SoundPlayer }): ReactNode {
  const buffer = useCell(player.buffer);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const restyling = useRestyling(canvas);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the count stands for the colour
  useEffect(() => {
    if (canvas.current && size.width > 0) paint(canvas.current, buffer);
  }, [buffer, size, restyling]);
  return (
    <>
      <canvas ref={canvas} role="img" aria-label="Waveform" />
      {useCell(player.playing) && <Playhead player={player} />}
    </>
  );
}
