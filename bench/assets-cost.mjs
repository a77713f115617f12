import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { editor } from "./contestants.mjs";
import { median, open } from "./measure.mjs";

const COUNTS = [500, 10_000];
const ROUNDS = 5;
const STEPS = 20;

const settle = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

const ACTIONS = {
  "Scroll by a row": (page, step) => page.mouse.wheel(0, step < STEPS / 2 ? 94 : -94),
  "Arrow key": (page, step) => page.keyboard.press(step < STEPS / 2 ? "ArrowDown" : "ArrowUp"),
  "Search keystroke": (page, step) =>
    page.getByRole("searchbox", { name: "Search assets" }).fill(step % 2 ? "" : "n"),
};

async function costsWith(browser, count) {
  const folder = mkdtempSync(join(tmpdir(), "plinth-bench-"));
  mkdirSync(join(folder, "notes"));
  writeFileSync(join(folder, "plinth.json"), '{"plinth": 1}');
  for (let index = 0; index < count; index++) writeFileSync(join(folder, `notes/note ${index}.txt`), "");
  const server = await editor.serve(folder);
  try {
    const { page, cpu, close } = await open(browser, editor, server.url);
    await page.evaluate(() => window.plinth.run("asset.reveal", { path: "notes/note 0.txt" }));
    await page.getByRole("option", { name: "note 1.txt" }).click();
    const costs = {};
    for (const [title, act] of Object.entries(ACTIONS)) {
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) {
        const before = await cpu();
        for (let step = 0; step < STEPS; step++) await act(page, step).then(() => settle(page));
        rounds.push(((await cpu()) - before) / STEPS);
      }
      costs[title] = median(rounds);
    }
    await close();
    return costs;
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Prints what the Assets panel costs in a folder of many files, against one of a few screens of them. */
export async function printAssetsCost(browser) {
  const [few, many] = [await costsWith(browser, COUNTS[0]), await costsWith(browser, COUNTS[1])];
  console.log(
    `\n| The Assets panel | ${COUNTS.map((count) => `${count.toLocaleString("en")} files`).join(" | ")} | Ratio |`,
  );
  console.log("|---|---|---|---|");
  for (const title of Object.keys(ACTIONS)) {
    console.log(
      `| ${title} | ${few[title].toFixed(1)} ms | ${many[title].toFixed(1)} ms | ${(many[title] / few[title]).toFixed(1)}× |`,
    );
  }
}
