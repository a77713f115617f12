import { useEffect, useState } from "react";
import { defineService, type Editor } from "../editor/index.ts";
import { defineExtensionPoint, messageOf } from "../plugin/index.ts";
import { useEditor } from "./editor-context.ts";
import { useCell, useContributions } from "./subscriptions.ts";

/** Makes the pictures of one kind of file. */
export interface Thumbnailer {
  readonly id: string;
  accepts(editor: Editor, path: string): boolean;
  /** Gives an image's URL. `signal` aborts when the picture is no longer wanted. */
  render(editor: Editor, path: string, signal: AbortSignal): Promise<string>;
}

export const thumbnailers = defineExtensionPoint<Thumbnailer>("thumbnailers", (maker) => maker.id);

/** Both are missing while the picture is being made, and for a file that has none. */
export interface Thumbnail {
  readonly url?: string;
  readonly problem?: string;
}

/** Makes pictures one at a time, and keeps the latest of each file. */
class ThumbnailQueue {
  private readonly made = new Map<string, { readonly stamp: string; readonly url: string }>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly editor: Editor) {}

  cached(path: string, stamp: string): string | undefined {
    const entry = this.made.get(path);
    return entry?.stamp === stamp ? entry.url : undefined;
  }

  make(maker: Thumbnailer, path: string, stamp: string, signal: AbortSignal): Promise<string> {
    const turn = this.last.then(async () => {
      signal.throwIfAborted();
      const url = this.cached(path, stamp) ?? (await maker.render(this.editor, path, signal));
      const older = this.made.get(path)?.url;
      if (older !== undefined && older !== url) URL.revokeObjectURL(older);
      this.made.set(path, { stamp, url });
      return url;
    });
    this.last = turn.catch(() => undefined);
    return turn;
  }
}

const thumbnailQueue = defineService((editor) => new ThumbnailQueue(editor));

/** A file's picture, made only while the component that asks is mounted. */
export function useThumbnail(path: string): Thumbnail {
  const editor = useEditor();
  const queue = editor.service(thumbnailQueue);
  const entry = useCell(editor.project.listing).get(path);
  const maker = useContributions(thumbnailers).findLast((other) => other.accepts(editor, path));
  const stamp = `${entry?.size}:${entry?.modified}`;
  const [outcome, setOutcome] = useState<Thumbnail & { readonly path: string }>();
  // It follows `entry`, which is new with each listing: a failure may lie in a side file that has since arrived.
  useEffect(() => {
    if (!maker || !entry || queue.cached(path, stamp)) return;
    const abort = new AbortController();
    queue.make(maker, path, stamp, abort.signal).then(
      (url) => abort.signal.aborted || setOutcome({ path, url }),
      (error: unknown) => abort.signal.aborted || setOutcome({ path, problem: messageOf(error) }),
    );
    return () => abort.abort();
  }, [queue, maker, path, stamp, entry]);
  const url = queue.cached(path, stamp);
  if (url !== undefined) return { url };
  return outcome?.path === path ? outcome : {};
}
