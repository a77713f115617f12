import { defineExtensionPoint } from "../../plugin/index.ts";
import type { BuildReport } from "./build-report.ts";

export interface BuildProgress {
  readonly done: number;
  readonly total: number;
  readonly path: string;
}

export interface FinishedBuild {
  readonly report: BuildReport;
  /** Opens it in a new tab. Only a site that was built from a browser has it. */
  readonly play?: (() => void) | undefined;
}

/** Whatever can reach the disk and a bundler, and so build the project. Each app supplies its own. */
export interface Builder {
  readonly id: string;
  /** `output` is a path in the project. Rejects with what `plinth build` would print. */
  build(
    output: string,
    signal: AbortSignal,
    onProgress: (progress: BuildProgress) => void,
  ): Promise<FinishedBuild>;
}

export const builders = defineExtensionPoint<Builder>("builders", (builder) => builder.id);
