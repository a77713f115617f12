// What a page could not hand to its server waits in the browser's own database, for the next page of that project.
// It is opened ahead of need, since a page that is closing has no time to wait for anything.

/** What is due to happen to one journal. */
export type Parcel = Writing | { readonly name: string; readonly to: "nowhere" | "trash" };

export interface Writing {
  readonly name: string;
  readonly offset: number;
  readonly parts: readonly Uint8Array[];
  /** Milliseconds since 1970. */
  readonly time?: number;
}

/** What a journal will hold once these have reached it. */
export async function afterWritings(
  file: Uint8Array<ArrayBuffer> | undefined,
  writings: readonly Writing[],
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  if (writings.length === 0) return file;
  let whole = new Blob(file ? [file] : []);
  for (const { offset, parts } of writings) {
    if (offset <= whole.size)
      whole = new Blob([whole.slice(0, offset), ...(parts as Uint8Array<ArrayBuffer>[])]);
  }
  return whole.size > 0 ? new Uint8Array(await whole.arrayBuffer()) : undefined;
}

const STORE = "parcels";

function outcomeOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Where a browser allows no database, it keeps nothing. */
export class ParcelStore {
  private database: IDBDatabase | undefined;
  private readonly opened: Promise<unknown>;

  constructor(private readonly projectKey: string) {
    this.opened = this.open().catch(() => undefined);
  }

  /** Replaces what a page has left. */
  put(pageId: string, parcels: readonly Parcel[]): void {
    const transaction = this.database?.transaction(STORE, "readwrite");
    const [store, key] = [transaction?.objectStore(STORE), [this.projectKey, pageId]];
    if (parcels.length > 0) store?.put(parcels, key);
    else store?.delete(key);
    // Told to commit now, the browser finishes the write even if the page does not live to hear of it.
    transaction?.commit();
  }

  /** By the ids of the pages that left them. */
  async all(): Promise<Map<string, Parcel[]>> {
    await this.opened;
    const store = this.database?.transaction(STORE).objectStore(STORE);
    if (!store) return new Map();
    const range = IDBKeyRange.bound([this.projectKey], [this.projectKey, []]);
    const [keys, values] = await Promise.all([
      outcomeOf(store.getAllKeys(range)),
      outcomeOf(store.getAll(range)),
    ]);
    return new Map(keys.map((key, index) => [(key as string[])[1] as string, values[index] as Parcel[]]));
  }

  private async open(): Promise<void> {
    const request = indexedDB.open("plinth");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    this.database = await outcomeOf(request);
  }
}
