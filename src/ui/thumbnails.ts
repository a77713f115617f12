import { useEffect, useState } from "react";
import { useEditor } from "./editor-context.ts";
import { useCell, useContributions, useDerived, useSignal } from "./subscriptions.ts";
import { thumbnailers, thumbnailQueue } from "./thumbnail-queue.ts";

export { type Thumbnailer, thumbnailers } from "./thumbnail-queue.ts";

/** Both are missing while the picture is being made, and for a file that has none. */
export interface Thumbnail {
  readonly url?: string | undefined;
  readonly problem?: string | undefined;
}

/** A file's picture, made only while the component that asks is mounted. Those that are `inView` go first. */
export function useThumbnail(path: string, inView = true): Thumbnail {
  const editor = useEditor();
  const queue = editor.service(thumbnailQueue);
  const listing = useCell(editor.project.listing);
  const reloads = useSignal(editor.project.reloaded);
  const { outage } = editor.host;
  const isAway = useDerived(outage ? [outage] : [], () => outage?.value !== undefined);
  const maker = useContributions(thumbnailers).findLast((other) => other.accepts(editor, path));
  const [outcome, setOutcome] = useState<Thumbnail & { readonly path: string }>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: any file may be one that the picture was made from, or failed for want of
  useEffect(() => {
    // Without a server every picture fails, which says nothing about its file. It is made when the server is back.
    if (isAway) return setOutcome(undefined);
    if (!maker || !listing.has(path) || queue.current(path) !== undefined) return undefined;
    return queue.request({ maker, path, inView, done: (result) => setOutcome({ ...result, path }) });
  }, [queue, maker, path, inView, listing, reloads, isAway]);
  const problem = outcome?.path === path ? outcome.problem : undefined;
  // One that is out of date stays until the next is ready, so that nothing blinks.
  return problem === undefined ? { url: queue.latest(path) } : { problem };
}
