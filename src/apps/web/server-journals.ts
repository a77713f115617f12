import type { AbandonedJournal, Journal, Journals } from "../../editor/index.ts";
import { Cell, messageOf, Signal } from "../../plugin/index.ts";
import { JOURNAL_FOLDER, JOURNAL_NAME, JOURNAL_ROUTE, type JournalInfo } from "../protocol.ts";
import type { Connection } from "./connection.ts";
import { httpFileSystem } from "./http-file-system.ts";
import { afterWritings, type Parcel, ParcelStore } from "./parcel-store.ts";
import { accepted, request, requestJson } from "./requests.ts";

const RETRY_MILLISECONDS = 2000;
const LAST_PAGE = "plinth-last-page";
const LOCK_PREFIX = "plinth-page-";

const pageOf = (name: string): string | undefined => JOURNAL_NAME.exec(name)?.[1];

/** False if the journal is no longer there to add to. */
async function deliver(parcel: Parcel): Promise<boolean> {
  const { name } = parcel;
  const reply =
    "to" in parcel
      ? await request(
          JOURNAL_ROUTE,
          { name, ...(parcel.to === "trash" && { trash: "" }) },
          { method: "DELETE" },
        )
      : await request(
          JOURNAL_ROUTE,
          { name, offset: String(parcel.offset) },
          { method: "PUT", body: new Blob(parcel.parts as Uint8Array<ArrayBuffer>[]) },
        );
  return reply.status !== 409 && accepted(reply).status < 300;
}

/** The server knows who is connected, but only the browser knows of a page that is about to reconnect. */
async function pagesOpenInThisBrowser(): Promise<Set<string | undefined>> {
  const { held = [] } = await navigator.locks.query();
  return new Set(held.map(({ name }) => name?.slice(LOCK_PREFIX.length)));
}

/**
 * The page that this tab held before a reload. Its lock and its socket may linger for a moment, and must not keep its
 * work from being offered. It signs as it leaves, since a tab that is duplicated gets a copy of this storage.
 */
function succeedLastPage(pageId: string): string {
  try {
    const last = sessionStorage.getItem(LAST_PAGE) ?? "";
    sessionStorage.removeItem(LAST_PAGE);
    addEventListener("pagehide", () => sessionStorage.setItem(LAST_PAGE, pageId));
    return last;
  } catch {
    // The browser allows this page no storage.
    return "";
  }
}

/** Journals in the project's local folder. What can't be written there yet waits its turn, and is kept in the browser. */
export class ServerJournals implements Journals {
  readonly closing = new Signal();
  readonly problem = new Cell<string | undefined>(undefined);
  private readonly store: ParcelStore;
  private readonly whenLost = new Map<string, () => void>();
  private readonly lastPage: string;
  private queue: Parcel[] = [];
  private serial = 0;
  private isSending = false;
  private isStored = false;

  constructor(
    private readonly connection: Connection,
    projectKey: string,
  ) {
    this.store = new ParcelStore(projectKey);
    this.lastPage = succeedLastPage(connection.pageId);
    void navigator.locks.request(LOCK_PREFIX + connection.pageId, () => new Promise(() => undefined));
    connection.outage.subscribe(() => void this.send());
    for (const event of ["beforeunload", "pagehide"]) {
      addEventListener(event, () => {
        this.closing.emit();
        this.storeQueue();
      });
    }
  }

  create(lost: () => void): Journal {
    const name = `${this.connection.pageId}-${++this.serial}.journal`;
    let length = 0;
    const append = (parts: readonly Uint8Array[]): void => {
      this.post({ name, offset: length, parts, time: Date.now() });
      length = parts.reduce((sum, part) => sum + part.length, length);
    };
    return {
      append,
      replace: (parts) => {
        this.whenLost.set(name, lost);
        length = 0;
        append(parts);
      },
      remove: () => this.retire(name, "nowhere"),
    };
  }

  retire(name: string, to: "nowhere" | "trash"): void {
    this.whenLost.delete(name);
    this.post({ name, to });
  }

  async abandoned(): Promise<AbandonedJournal[]> {
    const open = await pagesOpenInThisBrowser();
    open.delete(this.lastPage);
    for (const [pageId, parcels] of await this.store.all()) {
      if (!open.has(pageId)) await this.takeOver(pageId, parcels);
    }
    const waiting = [...this.queue];
    const listed = await requestJson<JournalInfo[]>("GET", JOURNAL_ROUTE, { closed: this.lastPage });
    const times = new Map(listed.map(({ name, modified }) => [name, modified]));
    for (const parcel of waiting) if ("offset" in parcel) times.set(parcel.name, parcel.time ?? Date.now());
    const found: AbandonedJournal[] = [];
    for (const [name, modified] of times) {
      const due = waiting.filter((parcel) => parcel.name === name);
      if (open.has(pageOf(name)) || !due.every((parcel) => "offset" in parcel)) continue;
      const file = await httpFileSystem.read(`${JOURNAL_FOLDER}/${name}`);
      const bytes = await afterWritings(file?.bytes, due);
      if (bytes) found.push({ name, modified, bytes });
    }
    return found;
  }

  /** Hands over what a closed page left. While the disk still refuses it, it waits with this page's own. */
  private async takeOver(pageId: string, parcels: readonly Parcel[]): Promise<void> {
    try {
      for (const parcel of parcels) await deliver(parcel);
    } catch {
      this.queue.push(...parcels);
      this.storeQueue();
      void this.send();
    }
    this.store.put(pageId, []);
  }

  private post(parcel: Parcel): void {
    const { name } = parcel;
    const isAddition = "offset" in parcel && parcel.offset > 0;
    // It takes the place of the first that it makes needless, since what is behind that may rely on it.
    // Another page's journal ends only after its restored work is written, and goes to the trash whole.
    const goesLast = isAddition || pageOf(name) !== this.connection.pageId;
    const place = goesLast ? -1 : this.queue.findIndex((other) => other.name === name);
    if (place < 0) this.queue.push(parcel);
    else this.queue = this.queue.filter((other) => other.name !== name).toSpliced(place, 0, parcel);
    if (this.isStored || this.connection.outage.value) this.storeQueue();
    void this.send();
  }

  private storeQueue(): void {
    if (this.queue.length > 0 || this.isStored) this.store.put(this.connection.pageId, this.queue);
    this.isStored = this.queue.length > 0;
  }

  private async send(): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    try {
      for (let [parcel] = this.queue; parcel && !this.connection.outage.value; [parcel] = this.queue) {
        const isThere = await deliver(parcel);
        if (this.queue[0] === parcel) this.queue.shift();
        if (!isThere) this.whenLost.get(parcel.name)?.();
      }
      this.problem.set(undefined);
    } catch (error) {
      this.problem.set(messageOf(error));
      setTimeout(() => void this.send(), RETRY_MILLISECONDS);
    }
    this.isSending = false;
    this.storeQueue();
  }
}
