import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

// The build puts all its modules side by side, one folder below the package's root.

export const WEB_FOLDER = fileURLToPath(new URL("web", import.meta.url));
export const RUNTIME_FOLDER = fileURLToPath(new URL("runtime", import.meta.url));
export const TEMPLATES_FOLDER = fileURLToPath(new URL("../templates", import.meta.url));
export const COMMAND_FILE = fileURLToPath(new URL("cli.js", import.meta.url));
export const LIBRARY_URL = new URL("index.js", import.meta.url).href;

export function packageVersion(): string {
  const text = readFileSync(new URL("../package.json", import.meta.url), "utf8");
  return (JSON.parse(text) as { version: string }).version;
}
