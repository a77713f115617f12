import type { ReactNode } from "react";
import { KEPT_FRAMES, type SectionSample } from "./frame-recorder.ts";

const BUDGET = 1000 / 60;
const SCALES = [2, 5, 10, 20, 50, 100, 200, 500];

/** A bar for each frame's CPU time, and a tick for its GPU time. The latest is on the right. */
export function FrameGraph({ frames }: { readonly frames: readonly SectionSample[] }): ReactNode {
  const slowest = Math.max(...frames.map(({ cpu, gpu = 0 }) => Math.max(cpu, gpu)));
  const top = SCALES.find((scale) => scale >= slowest) ?? Math.ceil(slowest / 1000) * 1000;
  const height = (milliseconds: number): string => (100 - (milliseconds / top) * 100).toFixed(1);
  const first = KEPT_FRAMES - frames.length;
  const bars = frames.map(({ cpu }, index) => `M${first + index} 100V${height(cpu)}h.8V100z`);
  const ticks = frames.map(({ gpu }, index) =>
    gpu === undefined ? "" : `M${first + index} ${height(gpu)}h1`,
  );
  const hasGpu = ticks.some((tick) => tick !== "");
  return (
    <figure className="profiler-graph">
      <figcaption>
        <span>{`${top} ms`}</span>
        <span className="tint-accent">CPU</span>
        {hasGpu && <span className="tint-amber">GPU</span>}
        {top > BUDGET && <span>┄ 60 fps</span>}
      </figcaption>
      <svg
        viewBox={`0 0 ${KEPT_FRAMES} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`The times of the last ${frames.length} frames`}
      >
        <path className="profiler-cpu" d={bars.join("")} />
        <path className="profiler-gpu" d={ticks.join("")} />
        {top > BUDGET && <path className="profiler-budget" d={`M0 ${height(BUDGET)}H${KEPT_FRAMES}`} />}
      </svg>
    </figure>
  );
}
