import { defineService } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";

/** A file that saves itself and could not. It has no tab to mark, so the save chip speaks for it. */
export interface FailedSave {
  readonly title: string;
  /** It reports its own failure, and never rejects. */
  save(): Promise<unknown>;
}

export const failedSaves = defineService(() => new Cell<readonly FailedSave[]>([]));
