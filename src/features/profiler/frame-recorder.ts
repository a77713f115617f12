import type { WebGLRenderer } from "three";
import { Signal } from "../../plugin/index.ts";
import type { FrameProbe } from "../../render/index.ts";
import { GpuTimer } from "./gpu-timer.ts";

export const KEPT_FRAMES = 120;

/** Times are in milliseconds. */
export interface SectionSample {
  readonly name: string;
  readonly cpu: number;
  /** Undefined until the GPU has answered, and for good if it can't. */
  gpu: number | undefined;
  readonly drawCalls: number;
  readonly triangles: number;
}

export type FrameSample = readonly SectionSample[];

type Mutable<T> = { -readonly [K in keyof T]: T[K] };

/** Keeps the cost of each section of the latest frames. It exists only while the Profiler shows. */
export class FrameRecorder implements FrameProbe {
  readonly frameRecorded = new Signal();
  readonly frames: FrameSample[] = [];
  readonly gpu: GpuTimer | undefined;
  private sections: SectionSample[] = [];
  private open: Mutable<SectionSample> | undefined;

  constructor(private readonly renderer: WebGLRenderer) {
    this.gpu = GpuTimer.create(renderer.getContext() as WebGL2RenderingContext);
  }

  begin(name: string): void {
    this.close();
    const { calls, triangles } = this.renderer.info.render;
    const section: Mutable<SectionSample> = {
      name,
      cpu: 0,
      gpu: undefined,
      drawCalls: -calls,
      triangles: -triangles,
    };
    this.gpu?.begin((milliseconds) => {
      section.gpu = milliseconds;
    });
    this.open = section;
    section.cpu = -performance.now();
  }

  endFrame(): void {
    this.close();
    if (this.frames.push(this.sections) > KEPT_FRAMES) this.frames.shift();
    this.sections = [];
    this.frameRecorded.emit();
  }

  private close(): void {
    const section = this.open;
    if (!section) return;
    const { calls, triangles } = this.renderer.info.render;
    section.cpu += performance.now();
    section.drawCalls += calls;
    section.triangles += triangles;
    this.gpu?.end();
    this.sections.push(section);
    this.open = undefined;
  }
}
