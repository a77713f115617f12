// React makes some errors as it loads. With developer tools attached, the browser then parses again each script that
// is on the stack, so this is bundled with React and not with the whole editor.
import { createRoot } from "react-dom/client";

// Errors that a boundary caught go the way of uncaught ones, to the log.
export const root = createRoot(document.getElementById("root") as HTMLElement, {
  onCaughtError: (error) => reportError(error),
});
