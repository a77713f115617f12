import type { Expectation } from "../project/index.ts";

// What the server and the page agree on. Both ship in one package, so none of it is public.

/** The query parameter of the printed URL. */
export const TOKEN_PARAMETER = "token";

export const LISTING_ROUTE = "/api/files";
/** Takes `path`, and `expect` for a write. A missing file is 204, which browsers don't log as an error. */
export const FILE_ROUTE = "/api/file";
export const VERSION_HEADER = "Plinth-Version";

export function expectationToText(expect: Expectation): string {
  return typeof expect === "string" ? expect : expect.version;
}

export function expectationFromText(text: string): Expectation {
  return text === "any" || text === "absent" ? text : { version: text };
}
