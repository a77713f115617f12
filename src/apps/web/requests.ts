import { UserError } from "../../plugin/index.ts";
import { TOKEN_PARAMETER, VERSION_HEADER } from "../protocol.ts";

interface Reply {
  readonly status: number;
  readonly version: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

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
    throw noAnswer(error);
  }
}

function noAnswer(cause: unknown): UserError {
  return new UserError("The Plinth server does not answer. If it has stopped, start it again.", { cause });
}

export function accepted(reply: Reply): Reply {
  if (reply.status < 300) return reply;
  if (reply.status !== 401) throw new UserError(new TextDecoder().decode(reply.bytes).trim());
  throw new UserError(
    "The Plinth server does not know this page. Open the whole URL that it printed when it last started.",
  );
}

/** It stays in the address, so a reload finds it. */
export function token(): string {
  return encodeURIComponent(new URLSearchParams(location.search).get(TOKEN_PARAMETER) ?? "");
}

type Query = Record<string, string>;
const inTurn = createQueue();

export function request(route: string, query: Query = {}, init?: RequestInit): Promise<Reply> {
  const headers = { Authorization: `Bearer ${token()}` };
  return inTurn(() => send(`${route}?${new URLSearchParams(query)}`, { ...init, headers }));
}

/** Rejects with the server's reason if it refuses. An empty reply gives undefined. */
export async function requestJson<T = void>(
  method: string,
  route: string,
  query?: Query,
  body?: object,
): Promise<T> {
  const { bytes } = accepted(
    await request(route, query, { method, body: body ? JSON.stringify(body) : null }),
  );
  return (bytes.length > 0 ? JSON.parse(new TextDecoder().decode(bytes)) : undefined) as T;
}

/** For a reply that is a line of JSON at a time. */
export async function* requestLines<T>(route: string, query: Query, signal: AbortSignal): AsyncGenerator<T> {
  const init = { method: "POST", headers: { Authorization: `Bearer ${token()}` }, signal };
  const response = await fetch(`${route}?${new URLSearchParams(query)}`, init).catch((error: unknown) => {
    throw noAnswer(error);
  });
  if (!response.ok)
    accepted({ status: response.status, version: "", bytes: new Uint8Array(await response.arrayBuffer()) });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line) as T;
  }
}
