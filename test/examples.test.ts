import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, toolScript } from "../scripts/processes.mjs";
import { openPage } from "./support/browser.ts";
import { plinth, temporaryFolder, writeFiles } from "./support/cli.ts";
import { serveFiles } from "./support/file-server.ts";
import { installBuild } from "./support/package.ts";
import { startVite } from "./support/vite.ts";

const SMALL = { viewport: { width: 400, height: 240 } };
const PATIENT = { timeout: 60_000 };
const SCENE = "level/scenes/yard.scene.json";

function copyExample(name) {
  const folder = temporaryFolder();
  for (const part of [name, "level"]) {
    const from = join(ROOT, "examples", part);
    cpSync(from, join(folder, part), {
      recursive: true,
      filter: (path) => !/node_modules|\.plinth$/.test(path.slice(from.length)),
    });
  }
  installBuild(folder);
  const cwd = join(folder, name);
  const run = (tool, ...args) => spawnSync(process.execPath, [tool, ...args], { cwd, encoding: "utf8" });
  const edit = (path, from, to) =>
    writeFiles(folder, { [path]: readFileSync(join(folder, path), "utf8").replace(from, to) });
  return { folder, cwd, run, edit };
}

test("the three.js example runs under Vite, which reloads its level in place when that is saved", async () => {
  const { folder, cwd, run, edit } = copyExample("three");
  expect(plinth(["check", join(folder, "level")]).stdout).toBe("No problems.\n");
  writeFiles(cwd, {
    "wrong.ts": `import type { Level } from "plinth-editor/runtime";
      import Spinner from "../level/scripts/spinner.ts";
      declare const level: Level;
      export const range: number | undefined = level.withComponent("PointLight")[0]?.fields.range;
      export const color: number | undefined = level.withComponent("PointLight")[0]?.fields.color;
      export const speed: string | undefined = level.withComponent(Spinner)[0]?.fields.speed;`,
  });
  expect(run(toolScript("typescript", "tsc")).stdout.match(/^\S+\(\d+/gm)).toEqual([
    "wrong.ts(5",
    "wrong.ts(6",
  ]);

  const { page, errors } = await openPage(await startVite(cwd), SMALL);
  const says = (text) => page.getByRole("status").getByText(text).waitFor(PATIENT);
  await says("2 crates at rest · Gem turns at 120°/s · click to open the door");
  await page.mouse.click(200, 200);
  await says("the door is open");
  await page.evaluate(() => Object.assign(window, { isSamePage: true }));

  edit(SCENE, '"speed":120', '"speed":45');
  await says("Gem turns at 45°/s · click to open the door");
  await page.mouse.click(200, 200);
  await says("the door is open");
  expect([await page.evaluate(() => window.isSamePage), errors]).toEqual([true, []]);

  edit(SCENE, '{"res":"gold"}', '{"path":"lost.material.json"}');
  await page
    .locator("vite-error-overlay")
    .getByText(/node "Gem".*needs lost.material.json/)
    .waitFor();
  edit(SCENE, '{"path":"lost.material.json"}', "null");
  await page.locator("vite-error-overlay").waitFor({ state: "detached" });
  await says("click to open the door");
});

test("the react-three-fiber example builds with its level, and plays from a sub-path", async () => {
  const { cwd, run } = copyExample("react-three-fiber");
  expect(run(toolScript("typescript", "tsc"))).toMatchObject({ status: 0, stdout: "" });
  expect(run(toolScript("vite"), "build")).toMatchObject({ status: 0 });
  const { page, errors } = await openPage((await serveFiles(join(cwd, "dist"))).url, SMALL);
  const output = page.getByRole("status");
  await output.getByText("Click the blue door").waitFor(PATIENT);
  await page.mouse.click(200, 80);
  await output.getByText("The door is open").waitFor();
  expect(errors).toEqual([]);
});
