import { type Clipboard, chordOf } from "../editor/index.ts";
import { keyInputOf } from "./keyboard.ts";

/**
 * Asking a browser for its clipboard raises a permission prompt, so this never asks. It takes the text from
 * the paste event that follows Ctrl+V. A paste from a menu gets what this project's pages last copied.
 */
export function createBrowserClipboard(): Clipboard {
  let held: string | undefined;
  /** True while the system's clipboard is older than `held`. */
  let systemIsStale = false;
  let pasting: Promise<string | undefined> | undefined;
  const otherPages = new BroadcastChannel("plinth-clipboard");
  otherPages.onmessage = ({ data }: MessageEvent<string>) => {
    held = data;
  };

  const awaitPaste = (event: KeyboardEvent): void => {
    if (chordOf(keyInputOf(event)) !== "Mod+V") return;
    pasting = new Promise((resolve) => {
      const finish = (pasted?: ClipboardEvent): void => {
        removeEventListener("paste", finish);
        clearTimeout(timer);
        pasting = undefined;
        resolve(pasted?.clipboardData?.getData("text/plain"));
      };
      // Some browsers send no event when their clipboard is empty.
      const timer = setTimeout(finish, 100);
      addEventListener("paste", finish);
    });
  };
  addEventListener("keydown", awaitPaste, { capture: true });
  addEventListener("blur", () => {
    systemIsStale = false;
  });

  return {
    read: async () => (systemIsStale ? held : (await pasting) || held),
    write(text) {
      held = text;
      systemIsStale = true;
      otherPages.postMessage(text);
      // Only a person's own key or click may write without a prompt.
      if (!navigator.userActivation?.isActive) return;
      const written = (): void => {
        if (held === text) systemIsStale = false;
      };
      navigator.clipboard?.writeText(text).then(written, () => undefined);
    },
  };
}
