// Walks through the built editor in the browser that is named.
import { join } from "node:path";
import { ROOT, run, toolScript } from "./processes.mjs";

const [browser] = process.argv.slice(2);
if (browser !== "firefox" && browser !== "chromium") {
  console.error("Usage: npm run smoke -- firefox|chromium");
  process.exit(2);
}
run(process.execPath, [toolScript("vitest"), "run", "--root", join(ROOT, "test/smoke")], {
  env: { ...process.env, PLINTH_SMOKE_BROWSER: browser },
});
