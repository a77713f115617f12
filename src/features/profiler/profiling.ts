import type { Editor } from "../../editor/index.ts";
import type { Dispose } from "../../plugin/index.ts";
import { sceneSurface } from "../viewport/editor.tsx";
import { FrameRecorder, type SectionSample } from "./frame-recorder.ts";
import { estimateGpuBytes, type GpuBytes, heapBytes } from "./memory.ts";
import { summarise, totalOf } from "./summary.ts";

/** Showing figures costs more than taking them, and they could not be read at the frame rate. */
const REFRESH_MILLISECONDS = 500;

export interface Report {
  readonly passes: readonly SectionSample[];
  /** The total of each frame, oldest first. */
  readonly frames: readonly SectionSample[];
  readonly hasGpuTimer: boolean;
  readonly heapBytes: number | undefined;
  readonly gpuBytes: GpuBytes;
  readonly gpuCounts: { readonly geometries: number; readonly textures: number };
}

/** Measures the frames that the scene view draws anyway. With none, no timer runs. */
export function startProfiling(editor: Editor, show: (report: Report) => void): Dispose {
  const surface = editor.service(sceneSurface);
  const recorder = new FrameRecorder(surface.three);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let hasShown = false;
  const refresh = (): void => {
    timer = undefined;
    hasShown = true;
    recorder.gpu?.collect();
    const stage = surface.shownWorld?.stage;
    show({
      passes: summarise(recorder.frames),
      frames: recorder.frames.map((frame) => totalOf("Frame", frame)),
      hasGpuTimer: recorder.gpu !== undefined,
      heapBytes: heapBytes(),
      gpuBytes: stage ? estimateGpuBytes(stage) : { geometry: 0, textures: 0 },
      gpuCounts: { ...surface.three.info.memory },
    });
    if (recorder.gpu?.isWaiting) schedule();
  };
  const schedule = (): void => {
    // The first frame is shown at once, so that the panel does not open empty.
    timer ??= setTimeout(refresh, hasShown ? REFRESH_MILLISECONDS : 0);
  };
  recorder.frameRecorded.subscribe(schedule);
  surface.probe = recorder;
  surface.requestFrame();
  return () => {
    surface.probe = undefined;
    clearTimeout(timer);
    recorder.gpu?.discard();
  };
}
