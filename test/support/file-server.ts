import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { onTestFinished } from "vitest";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/**
 * Serves a folder under a sub-path until the test ends, with no header but the type of pages and scripts. `served`
 * lists the files that were asked for. `hold` may return a promise to keep one waiting.
 */
export async function serveFiles(folder, { prefix = "/games/some one/", hold = (_path) => undefined } = {}) {
  const served = [];
  const server = createServer(async (request, response) => {
    const asked = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const path = asked.slice(prefix.length) || "index.html";
    const file = join(folder, path);
    if (!asked.startsWith(prefix) || !existsSync(file) || !statSync(file).isFile())
      return response.writeHead(404).end();
    served.push(path);
    await hold(path);
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}${encodeURI(prefix)}`, served };
}
