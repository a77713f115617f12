// The whole of a running world. It can reach the project only by asking the page, which may end it at any moment.
import * as three from "three";
import * as zod from "zod";
import { UserError } from "../../plugin/index.ts";
import { type Activity, reportOf, WorldHost } from "../../simulation/index.ts";
import { headlessPlugins } from "../headless-plugins.ts";
import * as library from "../library/everywhere.ts";
import { type FromWorld, MovedIds, type ToWorld } from "./world-messages.ts";

const post = (message: FromWorld): void => postMessage(message);
const questions = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
let asked = 0;
let isInScript = false;

function ask(path?: string): Promise<never> {
  const question = ++asked;
  post(path === undefined ? { question } : { question, path });
  return new Promise((resolve, reject) => questions.set(question, { resolve, reject }));
}

/** A message that is sent before a loop begins still arrives, and so the page can name it. */
function announce(doing: Activity | undefined): void {
  if (doing) post({ doing });
  else if (isInScript) post({ state: "engine" });
  isInScript = doing !== undefined;
}

const movedIds = new MovedIds();
const host = new WorldHost({
  plugins: headlessPlugins,
  modules: { "plinth-editor": library, three, zod },
  files: { list: () => ask(), read: ask },
  announce,
  guard(work) {
    post({ state: "engine" });
    try {
      return work();
    } finally {
      // What a script awaited goes on from here, and may be what never ends.
      isInScript = false;
      post({ state: "waiting" });
    }
  },
});

addEventListener("message", ({ data }: MessageEvent<ToWorld>) => {
  if ("ping" in data) post({ state: "waiting" });
  else if ("answer" in data) {
    post({ state: "engine" });
    const question = questions.get(data.answer);
    questions.delete(data.answer);
    if (data.error === undefined) question?.resolve(data.value as never);
    else question?.reject(new UserError(data.error));
  } else {
    post({ state: "engine" });
    host[data.method](data.request as never).then(
      (result) => post({ result: movedIds.pack(result) }),
      (error: unknown) => post({ fault: reportOf(error) }),
    );
  }
});

addEventListener("error", (event) => {
  event.preventDefault();
  host.fail(event.error);
});

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  host.fail(event.reason);
});
