import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { CLI, serveProject } from "../test/support/serve.mjs";
import { editor } from "./contestants.mjs";
import { median } from "./measure.mjs";
import { openProbedPage } from "./probe.mjs";
import { milliseconds, printRow } from "./tables.mjs";

const ROUNDS = 7;

/** The browser is running already, with an empty cache. */
async function startOnce(browser, project) {
  const probe = await openProbedPage(browser, editor.viewport);
  const began = performance.now();
  const server = await serveProject(project);
  try {
    const listening = performance.now() - began;
    await probe.page.goto(server.url);
    await probe.page.waitForFunction(editor.ready, undefined, { polling: 10 });
    await probe.page.evaluate(() => window.plinth.run("node.add", { components: { Shape: {} } }));
    await probe.page.evaluate(() => window.plinth.idle());
    const editable = performance.now() - began;
    const sizes = await probe.page.evaluate(() =>
      performance.getEntries().flatMap(({ decodedBodySize }) => decodedBodySize ?? []),
    );
    const bytes = sizes.reduce((sum, size) => sum + size, 0);
    return { listening, editable, cpu: await probe.cpu(), bytes, requests: sizes.length };
  } finally {
    await Promise.all([probe.close(), server.stop()]);
  }
}

export async function printStartCost(browser, folder) {
  const project = join(folder, ".blank");
  execFileSync(process.execPath, [CLI, "new", project], { stdio: "pipe" });
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await startOnce(browser, project));
  const usual = (name) => median(rounds.map((round) => round[name]));
  console.log("\n| From `plinth`, on a blank project | |\n|---|---|");
  printRow("Until the URL is printed", milliseconds(usual("listening")));
  printRow("Until a box has been added and drawn", milliseconds(usual("editable")));
  printRow("The page's main-thread CPU in that", milliseconds(usual("cpu")));
  printRow("Loaded", `${(usual("bytes") / 1e6).toFixed(2)} MB in ${usual("requests")} requests`);
}
