import { unzipSync } from "fflate";
import { FileConflictError, type FileSystem } from "../../project/index.ts";
import { expectationToText, FILE_ROUTE, LISTING_ROUTE, MANY_FILES_ROUTE, MOVE_ROUTE } from "../protocol.ts";
import { blobOf } from "./blob-of.ts";
import { accepted, request, requestJson } from "./requests.ts";

/** The project of the server that served this page. */
export const httpFileSystem: FileSystem = {
  list: () => requestJson("GET", LISTING_ROUTE),
  async read(path) {
    const { status, bytes, version } = accepted(await request(FILE_ROUTE, { path }));
    return status === 204 ? undefined : { bytes, version };
  },
  async readMany(paths) {
    const reply = await request(MANY_FILES_ROUTE, {}, { method: "POST", body: JSON.stringify(paths) });
    const found = unzipSync(accepted(reply).bytes);
    return paths.map((_, index) => found[index] as Uint8Array<ArrayBuffer> | undefined);
  },
  async write(path, bytes, expect) {
    const init = { method: "PUT", body: await blobOf(bytes) };
    const reply = await request(FILE_ROUTE, { path, expect: expectationToText(expect) }, init);
    if (reply.status === 409) throw new FileConflictError(path, expect);
    return accepted(reply).version;
  },
  async move(from, to) {
    const reply = await request(MOVE_ROUTE, { from, to }, { method: "POST" });
    if (reply.status === 409) throw new FileConflictError(to, "absent");
    accepted(reply);
  },
};
