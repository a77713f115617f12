import { readManifest } from "../../project/index.ts";
import { NodeFileSystem } from "../node/index.ts";
import { startServer } from "../server/index.ts";
import { WEB_FOLDER } from "./installation.ts";

export interface ServeOptions {
  readonly port?: number;
  readonly open: boolean;
}

export async function serve(folder: string, options: ServeOptions): Promise<void> {
  const files = await NodeFileSystem.open(folder);
  const { name } = await readManifest(files);
  const server = await startServer({ files, webFolder: WEB_FOLDER, port: options.port });
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      server.close();
      // A save that is under way may finish, but a browser's spare connection must not keep us alive.
      setTimeout(() => process.exit(), 1500).unref();
    });
  }
  console.error(`Plinth is serving ${name} from ${files.root}. Ctrl+C stops it.`);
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
