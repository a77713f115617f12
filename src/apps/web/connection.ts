import { randomId } from "../../document/index.ts";
import { Cell, Signal } from "../../plugin/index.ts";
import {
  CHANGES_ROUTE,
  RESUME_ROUTE,
  SESSION_ROUTE,
  type SessionInfo,
  TOKEN_PARAMETER,
} from "../protocol.ts";
import { derive, type Resumption } from "../resuming.ts";
import { request, token } from "./requests.ts";

const RETRY_MILLISECONDS = 1000;
const PORT = Number(location.port || 80);
const KEPT = "Your work is kept in this browser, and you can go on editing.";
const AWAY = `The Plinth server has stopped. ${KEPT} Start it again on port ${PORT}, and this page reconnects.`;
const STRANGER = `The server on port ${PORT} is no longer this project's. ${KEPT} Start this project there, and this page reconnects.`;

/** Gives the token of a new server, once that has shown that it serves the same project for the same person. */
async function resume(secret: string): Promise<string | undefined> {
  const challenge = crypto.randomUUID();
  const headers = { Authorization: `Bearer ${await derive(secret, PORT, "answer", challenge)}` };
  const reply = await fetch(`${RESUME_ROUTE}?challenge=${challenge}`, { method: "POST", headers });
  const { salt, proof } = (await reply.json().catch(() => ({}))) as Partial<Resumption>;
  const isGenuine = proof === (await derive(secret, PORT, "proof", `${challenge} ${salt}`));
  return isGenuine ? derive(secret, PORT, "token", String(salt)) : undefined;
}

/** The address keeps it for a reload, and asking for the address gets the cookie that opens the editor's code. */
async function adoptToken(fresh: string): Promise<void> {
  const address = new URL(location.href);
  address.searchParams.set(TOKEN_PARAMETER, fresh);
  await fetch(address);
  history.replaceState(null, "", address);
}

/** The page's line to its server, which it mends when that goes away and comes back. */
export class Connection {
  readonly pageId = randomId();
  /** Set while there is no server to talk to. */
  readonly outage = new Cell<string | undefined>(undefined);
  /** Gives the paths that have changed on disk. After each connection it gives "", for any. */
  readonly changed = new Signal<readonly string[]>();

  constructor(private readonly session: SessionInfo) {}

  open(): void {
    const socket = new WebSocket(`ws://${location.host}${CHANGES_ROUTE}`, [token(), this.pageId]);
    socket.addEventListener("open", () => this.outage.set(undefined));
    socket.addEventListener("message", ({ data }) =>
      this.changed.emit(JSON.parse(data as string) as string[]),
    );
    socket.addEventListener("close", () => {
      this.outage.set(this.outage.value ?? AWAY);
      this.retryLater();
    });
  }

  private retryLater(): void {
    setTimeout(async () => {
      const problem = await this.rejoin().catch(() => AWAY);
      if (problem === undefined) return this.open();
      this.outage.set(problem);
      this.retryLater();
    }, RETRY_MILLISECONDS);
  }

  /** Says what is still wrong. */
  private async rejoin(): Promise<string | undefined> {
    const { resumeSecret } = this.session;
    if (resumeSecret === undefined)
      return (await request(SESSION_ROUTE)).status === 200 ? undefined : STRANGER;
    const fresh = await resume(resumeSecret);
    return fresh === undefined ? STRANGER : void (await adoptToken(fresh));
  }
}
