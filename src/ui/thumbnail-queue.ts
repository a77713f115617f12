import { defineService, type Editor } from "../editor/index.ts";
import { type Dispose, defineExtensionPoint, messageOf } from "../plugin/index.ts";
import { SIDECAR_SUFFIX } from "../project/index.ts";
import { ThumbnailStore } from "./thumbnail-store.ts";

/** Makes the pictures of one kind of file. */
export interface Thumbnailer {
  readonly id: string;
  accepts(editor: Editor, path: string): boolean;
  /** `signal` aborts when the picture is no longer wanted. `uses` is told of each other file that it depends on. */
  render(editor: Editor, path: string, signal: AbortSignal, uses: (path: string) => void): Promise<Blob>;
}

export const thumbnailers = defineExtensionPoint<Thumbnailer>("thumbnailers", (maker) => maker.id);

interface Request {
  readonly maker: Thumbnailer;
  readonly path: string;
  readonly inView: boolean;
  done(result: { readonly problem?: string }): void;
}

interface Picture {
  readonly url: string;
  /** Of the files that it was made from. */
  readonly stamps: ReadonlyMap<string, string>;
}

/** More than any panel shows at once. The others are on disk. */
const MOST_KEPT = 600;

/** Makes pictures one at a time, and only while no drag wants the main thread. */
class ThumbnailQueue {
  private readonly pictures = new Map<string, Picture>();
  private readonly waiting = new Map<Request, AbortController>();
  private readonly store: ThumbnailStore;
  /** Those that were reimported, whose stored pictures are not to be trusted. */
  private readonly doubted = new Set<string>();
  private working = false;

  constructor(private readonly editor: Editor) {
    this.store = new ThumbnailStore(editor.project.files);
    editor.input.gesture.subscribe(() => void this.work());
    editor.project.reloaded.subscribe((path) => this.doubted.add(path));
  }

  latest(path: string): string | undefined {
    return this.pictures.get(path)?.url;
  }

  /** Undefined if there is none, or if a file that it was made from has changed. */
  current(path: string): string | undefined {
    const picture = this.doubted.has(path) ? undefined : this.pictures.get(path);
    return picture && [...picture.stamps].every(([used, stamp]) => this.stampOf(used) === stamp)
      ? picture.url
      : undefined;
  }

  request(request: Request): Dispose {
    const abort = new AbortController();
    this.waiting.set(request, abort);
    // A whole screen of cards asks in one go, and the choice should be among all of them.
    queueMicrotask(() => void this.work());
    return () => {
      this.waiting.delete(request);
      abort.abort();
    };
  }

  private async work(): Promise<void> {
    if (this.working) return;
    this.working = true;
    while (this.waiting.size > 0 && !this.editor.input.gesture.value) {
      const all = [...this.waiting];
      const [request, { signal }] = all.find(([{ inView }]) => inView) ?? (all[0] as (typeof all)[number]);
      this.waiting.delete(request);
      const result = await this.make(request, signal).then(
        () => ({}),
        (error: unknown) => ({ problem: messageOf(error) }),
      );
      if (!signal.aborted) request.done(result);
    }
    this.working = false;
  }

  private async make({ maker, path }: Request, signal: AbortSignal): Promise<void> {
    if (this.current(path) !== undefined) return;
    const stamps = new Map([path, path + SIDECAR_SUFFIX].map((own) => [own, this.stampOf(own)]));
    const key = await this.store.keyFor(maker.id, path);
    let found = this.doubted.delete(path) ? undefined : await this.store.read(key, path);
    if (!found) {
      signal.throwIfAborted();
      const used = new Set<string>();
      const image = await maker.render(
        this.editor,
        path,
        signal,
        (other) => stamps.has(other) || used.add(other),
      );
      found = { image, used: [...used] };
      // In a folder that can't be written, pictures are simply made again next time.
      await this.store.write(key, path, found).catch(() => undefined);
    }
    for (const used of found.used) stamps.set(used, this.stampOf(used));
    this.keep(path, { url: URL.createObjectURL(found.image), stamps });
  }

  private keep(path: string, picture: Picture): void {
    const [oldest] = this.pictures.size >= MOST_KEPT ? this.pictures.keys() : [];
    for (const gone of [path, oldest ?? path]) {
      URL.revokeObjectURL(this.pictures.get(gone)?.url ?? "");
      this.pictures.delete(gone);
    }
    this.pictures.set(path, picture);
  }

  private stampOf(path: string): string {
    const entry = this.editor.project.listing.value.get(path);
    return `${entry?.size}:${entry?.modified}`;
  }
}

export const thumbnailQueue = defineService((editor) => new ThumbnailQueue(editor));
