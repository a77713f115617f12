import type { JsonObject } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import { runner } from "./runner.ts";

/** Hears what a system tells under one topic, in every run. Undefined says that all that was heard is over. */
export function followMessages(
  editor: Editor,
  topic: string,
  hear: (data: JsonObject | undefined) => void,
): Dispose {
  let stop: Dispose | undefined;
  return disposeAll(
    () => stop?.(),
    editor.service(runner).current.subscribe((run) => {
      stop?.();
      hear(undefined);
      stop = run?.events.subscribe((event) => {
        if (event.type === "scene") hear(undefined);
        else if (event.type === "message" && event.topic === topic) hear(event.data);
      });
    }),
  );
}
