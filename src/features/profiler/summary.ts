import type { FrameSample, SectionSample } from "./frame-recorder.ts";

/** A browser's clock ticks in steps of 0.1 ms or more, so one frame says little. */
export const AVERAGED_FRAMES = 30;

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function mean(values: readonly (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length === 0 ? undefined : sum(known) / known.length;
}

/** The GPU's time is known only if it is known for every section. */
export function totalOf(name: string, sections: FrameSample): SectionSample {
  const add = (key: Exclude<keyof SectionSample, "name">): number =>
    sum(sections.map((section) => section[key] ?? 0));
  const gpu = sections.every((section) => section.gpu !== undefined) ? add("gpu") : undefined;
  return { name, cpu: add("cpu"), gpu, drawCalls: add("drawCalls"), triangles: add("triangles") };
}

/** A row for each pass of the last frame: its counts in that frame, and its mean times in the recent ones that ran it. */
export function summarise(frames: readonly FrameSample[]): SectionSample[] {
  const recent = frames.slice(-AVERAGED_FRAMES);
  return [...new Set(recent.at(-1)?.map(({ name }) => name))].map((name) => {
    const runs = recent
      .map((frame) => frame.filter((section) => section.name === name))
      .filter((sections) => sections.length > 0)
      .map((sections) => totalOf(name, sections));
    const cpu = mean(runs.map((run) => run.cpu)) ?? 0;
    return { ...(runs.at(-1) as SectionSample), cpu, gpu: mean(runs.map((run) => run.gpu)) };
  });
}
