import type { Document } from "@gltf-transform/core";
import { UserError } from "../../plugin/index.ts";
import {
  BackgroundWorker,
  type FileSystem,
  hasSuffix,
  type SideFile,
  type SideReference,
  type TaskControls,
  type WorkerPort,
} from "../../project/index.ts";
import type { DecodeContext } from "./decode-context.ts";
import { decodeGltf } from "./decode-gltf.ts";
import { type DecodedModel, type DecodeJob, decodeModel } from "./decode-model.ts";
import { COMPRESSIONS } from "./decoders.ts";
import { type GltfContainer, openContainer } from "./gltf-container.ts";
import { createIO } from "./gltf-io.ts";
import { sideFileReader } from "./side-file-reader.ts";
import { simplifyModel } from "./simplify-model.ts";

declare const Worker: new (url: URL, options: { type: "module" }) => WorkerPort;

const worker = new BackgroundWorker<DecodeJob, DecodedModel, SideReference, SideFile | undefined>(
  () => new Worker(new URL("./decode-worker.ts", import.meta.url), { type: "module" }),
);

/** Plain glTF of this size is read in less time than a Worker takes to start. */
const LIGHT_BYTES = 2 << 20;

/** Runs heavy work so that its progress is shown. */
export type ShowProgress = <T>(work: (controls: Partial<TaskControls>) => Promise<T>) => Promise<T>;

function openIfLight({ path, bytes }: DecodeJob): GltfContainer | undefined {
  if (bytes.length > LIGHT_BYTES || !(hasSuffix(path, ".glb") || hasSuffix(path, ".gltf"))) return undefined;
  const container = openContainer(path, bytes);
  const { buffers, extensionsUsed = [], extensionsRequired = [] } = container.json;
  const isCompressed = [...extensionsUsed, ...extensionsRequired].some((name) => COMPRESSIONS.includes(name));
  const isLarge = Array.isArray(buffers) && buffers.some((buffer) => buffer?.byteLength > LIGHT_BYTES);
  return isCompressed || isLarge ? undefined : container;
}

async function decodeHere(context: DecodeContext, container?: GltfContainer): Promise<Document> {
  const document = await decodeGltf(context, container);
  simplifyModel(document, context.lose);
  return document;
}

/** A model of any format as glTF in its plainest form. */
export async function openDocument(
  path: string,
  files: FileSystem,
  lose: (what: string) => void,
  showProgress: ShowProgress,
): Promise<Document> {
  const file = await files.read(path);
  if (!file) throw new UserError(`${path} is missing. Put it back or import it again.`);
  const job = { path, bytes: file.bytes };
  const link = { ask: sideFileReader(path, files), report: () => undefined };
  const light = openIfLight(job);
  if (light) return decodeHere({ ...job, ...link, lose }, light);
  const { plain, losses } = await showProgress((controls) =>
    worker.isAvailable
      ? worker.run(job, { ...link, ...controls })
      : decodeModel(job, { ...link, ...controls }),
  );
  if (!plain) return decodeHere({ ...job, ...link, lose });
  for (const loss of losses) lose(loss);
  return createIO().readJSON(plain);
}
