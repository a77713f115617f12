import {
  type FileSystem,
  fileNameOf,
  type LoadContext,
  readImportSettings,
  readJsonObject,
  SIDECAR_SUFFIX,
} from "../../project/index.ts";
import { MODEL_SETTINGS } from "./model-settings.ts";
import type { ModelTemplate } from "./model-template.ts";
import { markText, type NodeMark, parseMarks } from "./node-marks.ts";
import { readModel } from "./read-model.ts";

interface LastLoad {
  /** Weak, so that a model which nothing uses can be freed. */
  readonly template: WeakRef<ModelTemplate>;
  readonly marks: readonly NodeMark[];
  readonly settings: string;
  /** The marks that the sidecar held. */
  readonly stored: string;
  /** Of each file that was read or looked for. */
  readonly versions: ReadonlyMap<string, string | undefined>;
}

/** By project, and then by path. */
const lastLoads = new WeakMap<object, Map<string, LastLoad>>();

function textOf(marks: readonly NodeMark[]): string {
  return marks.map(markText).join("\n");
}

async function isUnchanged({ versions }: LastLoad, files: FileSystem): Promise<boolean> {
  for (const [path, version] of versions) if ((await files.read(path))?.version !== version) return false;
  return true;
}

function notingVersions(files: FileSystem, versions: Map<string, string | undefined>): FileSystem {
  return {
    list: () => files.list(),
    write: (path, bytes, expect) => files.write(path, bytes, expect),
    move: (from, to) => files.move(from, to),
    async read(path) {
      const file = await files.read(path);
      versions.set(path, file?.version);
      return file;
    },
  };
}

/** Reads a model of a project, with the settings and the inner ids that its sidecar holds. It writes nothing. */
export async function loadModel(
  path: string,
  files: FileSystem,
  context: LoadContext,
): Promise<ModelTemplate> {
  const loads = lastLoads.get(context.ids) ?? new Map<string, LastLoad>();
  lastLoads.set(context.ids, loads);
  const [settings, sidecar] = await Promise.all([
    readImportSettings(files, path, MODEL_SETTINGS),
    readJsonObject(files, path + SIDECAR_SUFFIX),
  ]);
  const marks = parseMarks(sidecar?.nodes);
  const state = { settings: JSON.stringify(settings), stored: textOf(marks) };

  // The last load knows the nodes better than the sidecar, unless someone else has changed that since.
  const known = loads.get(path);
  const last = known && [known.stored, textOf(known.marks)].includes(state.stored) ? known : undefined;
  // Writing a sidecar sets off a load, which must not decode the model again.
  const kept = last?.template.deref();
  if (kept && last?.settings === state.settings && (await isUnchanged(last, files))) {
    loads.set(path, { ...last, ...state });
    return kept;
  }
  const versions = new Map<string, string | undefined>();
  const model = await readModel(path, notingVersions(files, versions), {
    settings,
    marks: last?.marks ?? marks,
    showProgress: (work) => context.work.run(`Decoding ${fileNameOf(path)}`, work),
  });
  const template = { ...model, isReload: last !== undefined };
  loads.set(path, { ...state, template: new WeakRef(template), marks: template.marks, versions });
  return template;
}
