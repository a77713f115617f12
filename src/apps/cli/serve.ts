import { existsSync } from "node:fs";
import { MANIFEST_FILE, readManifest } from "../../project/index.ts";
import { NodeFileSystem } from "../node/index.ts";
import { startServer } from "../server/index.ts";

export interface ServeOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly safe?: boolean;
}

export async function serve(given: string | undefined, options: ServeOptions): Promise<void> {
  const folder = given ?? (existsSync(MANIFEST_FILE) ? "." : undefined);
  const files = folder === undefined ? undefined : await NodeFileSystem.open(folder);
  const served = files ? `${(await readManifest(files)).name} from ${files.root}` : "the project browser";
  const server = await startServer({ files, port: options.port, safe: options.safe === true });
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      server.close();
      // A save that is under way may finish, but a browser's spare connection must not keep us alive.
      setTimeout(() => process.exit(), 1500).unref();
    });
  }
  console.error(`Plinth is serving ${served}. Ctrl+C stops it.`);
  console.log(server.url);
  if (options.open) await openBrowser(server.url);
}

async function openBrowser(url: string): Promise<void> {
  const explain = (): void => console.error("No browser could be started. Open the URL above in one.");
  try {
    const { default: open } = await import("open");
    (await open(url)).once("error", explain).once("exit", (status) => status && explain());
  } catch {
    explain();
  }
}
