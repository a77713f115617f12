import { UserError } from "../../plugin/index.ts";
import { FileConflictError, type FileEntry, type FileSystem } from "../../project/index.ts";
import {
  expectationToText,
  FILE_ROUTE,
  LISTING_ROUTE,
  TOKEN_PARAMETER,
  VERSION_HEADER,
} from "../file-protocol.ts";

interface Reply {
  readonly status: number;
  readonly version: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

const KEEP_YOUR_WORK = "To keep unsaved work, use File › Download a Copy.";

/** Browsers fail requests outright once a page has some thousand waiting, and send six at a time anyway. */
const MOST_REQUESTS = 32;

function createQueue(): <T>(work: () => Promise<T>) => Promise<T> {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (work) => {
    if (running < MOST_REQUESTS) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}

async function send(url: string, init: RequestInit): Promise<Reply> {
  try {
    const response = await fetch(url, init);
    const bytes = new Uint8Array(await response.arrayBuffer());
    return { status: response.status, version: response.headers.get(VERSION_HEADER) ?? "", bytes };
  } catch (error) {
    throw new UserError(
      `The Plinth server does not answer. If it has stopped, start it again. ${KEEP_YOUR_WORK}`,
      {
        cause: error,
      },
    );
  }
}

function accepted(reply: Reply): Reply {
  if (reply.status < 300) return reply;
  if (reply.status !== 401) throw new UserError(new TextDecoder().decode(reply.bytes).trim());
  throw new UserError(
    `The Plinth server does not know this page. Open the whole URL that it printed when it last started. ${KEEP_YOUR_WORK}`,
  );
}

/** The project of the server that served this page. The token stays in the address, so a reload finds it. */
export function createHttpFileSystem(): FileSystem {
  const token = new URLSearchParams(location.search).get(TOKEN_PARAMETER) ?? "";
  const headers = { Authorization: `Bearer ${encodeURIComponent(token)}` };
  const inTurn = createQueue();
  const request = (route: string, query: Record<string, string>, init?: RequestInit): Promise<Reply> =>
    inTurn(() => send(`${route}?${new URLSearchParams(query)}`, { ...init, headers }));

  return {
    async list() {
      const { bytes } = accepted(await request(LISTING_ROUTE, {}));
      return JSON.parse(new TextDecoder().decode(bytes)) as FileEntry[];
    },
    async read(path) {
      const { status, bytes, version } = accepted(await request(FILE_ROUTE, { path }));
      return status === 204 ? undefined : { bytes, version };
    },
    async write(path, bytes, expect) {
      // Browsers upload a large Blob many times faster than the same bytes as an array.
      const init = { method: "PUT", body: new Blob([bytes]) };
      const reply = await request(FILE_ROUTE, { path, expect: expectationToText(expect) }, init);
      if (reply.status === 409) throw new FileConflictError(path, expect);
      return accepted(reply).version;
    },
  };
}
