import type { FileSystem } from "../../project/index.ts";
import { asModelError } from "./decode-context.ts";
import type { ModelSettings } from "./model-settings.ts";
import { buildTemplate, type ModelTemplate } from "./model-template.ts";
import type { NodeMark } from "./node-marks.ts";
import { openDocument, type ShowProgress } from "./open-document.ts";

export interface ReadOptions {
  readonly settings?: ModelSettings;
  /** Of the nodes as they were last seen. */
  readonly marks?: readonly NodeMark[];
  readonly showProgress?: ShowProgress;
}

/** Reads a model whole, or throws a UserError that names the file and the cause. */
export async function readModel(
  path: string,
  files: FileSystem,
  { settings, marks = [], showProgress = (work) => work({}) }: ReadOptions = {},
): Promise<ModelTemplate> {
  const losses = new Set<string>();
  const lose = (what: string): void => void losses.add(`${path}: ${what}.`);
  try {
    const document = await openDocument(path, files, lose, showProgress);
    return { ...buildTemplate(document, lose, marks, settings), path, losses: [...losses] };
  } catch (error) {
    throw asModelError(path, error);
  }
}
