import type { Dialogs } from "../../../editor/index.ts";
import { BROWSER_ROUTES, TOKEN_PARAMETER, type Untrusted } from "../../protocol.ts";
import { requestJson } from "../requests.ts";
import { askToTrust } from "../trust-question.ts";

interface Opened {
  readonly token: string;
}

function goTo({ token }: Opened): void {
  location.assign(`/?${new URLSearchParams({ [TOKEN_PARAMETER]: token })}`);
}

/** Leaves this page for the project's, after asking if it has code that has never been run. */
export async function openFolder(dialogs: Dialogs, folder: string): Promise<void> {
  const reply = await requestJson<Opened | Untrusted>("POST", BROWSER_ROUTES.open, { folder });
  if ("token" in reply) return goTo(reply);
  const code = await askToTrust(dialogs, reply.untrusted);
  if (code) goTo(await requestJson<Opened>("POST", BROWSER_ROUTES.open, { folder, code }));
}

export async function createAndOpen(folder: string, template: string): Promise<void> {
  goTo(await requestJson<Opened>("POST", BROWSER_ROUTES.create, { folder, template }));
}

/** Runs work for a view, and shows its failure. */
export type Attempt = (work: () => Promise<unknown>) => void;
