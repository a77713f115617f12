import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { temporaryFolder, writeFiles } from "./support/cli.ts";
import { recorder } from "./support/external-editor.ts";
import { panelsOf } from "./support/panels.ts";
import { outcome } from "./support/plugins.ts";

const SCRIPT = "scripts/door.TS";
const idle = (page) => page.evaluate(() => window.plinth.idle());

it("edits a script with no shortcut firing, and saves it with its mark and line endings", async () => {
  const { page, folder, errors } = await openInBrowser({
    nodes: [{ id: "a" }],
    files: { [SCRIPT]: '\uFEFFconst open = true;\r\n// Swings "inwards"\r\nexport default open;\r\n' },
  });
  const { run, history, field } = panelsOf(page);
  await run("selection.set", { ids: ["a"] });
  const steps = await history();
  await run("asset.open", { path: SCRIPT, line: 3 });
  await field(SCRIPT).waitFor();
  await page.keyboard.type("let wide = 12;");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+f");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+s");
  await idle(page);
  expect(readFileSync(join(folder, SCRIPT), "utf8")).toBe(
    '\uFEFFconst open = true;\r\n// Swings "inwards"\r\nlet wide = 12;\r\nexport default open;\r\n',
  );
  await page.keyboard.press("Control+z");
  expect(await field(SCRIPT).textContent()).toContain("12;export");
  expect([await history(), errors]).toEqual([steps, []]);
});

it("follows a file that changes on disk, and never drops either side's changes unasked", async () => {
  const { page, folder } = await openInBrowser({ files: { "water.frag": "first" } });
  const { run, field, button } = panelsOf(page);
  const onDisk = () => readFileSync(join(folder, "water.frag"), "utf8");
  await run("asset.open", { path: "water.frag" });
  writeFiles(folder, { "water.frag": "second" });
  await field("water.frag").getByText("second").waitFor();

  await page.keyboard.type("my ");
  writeFiles(folder, { "water.frag": "their third" });
  await page.getByText("has changed on disk, and has unsaved changes here").waitFor();
  await page.keyboard.press("Control+s");
  await button("Cancel").click();
  expect([onDisk(), await field("water.frag").textContent()]).toEqual(["their third", "my second"]);
  await button("Take the Disk's Version").click();
  await field("water.frag").getByText("their third").click();
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+s");
  await expect.poll(onDisk).toBe("my second");
});

it("runs `code <project> --goto <file>:<line>` with no shell, whatever the project says", async () => {
  const code = recorder("code");
  const path = "scripts/a b; $(echo c) {line}.ts";
  const own = JSON.stringify({ plinth: 1, externalEditor: ["false"] });
  const { page, folder } = await openInBrowser({
    files: { [path]: "one\ntwo\n", "plinth.json": own, ".plinth/settings.json": own },
    env: { PATH: [code.folder, process.env.PATH].join(delimiter) },
  });
  const { run, button } = panelsOf(page);
  await run("asset.open", { path, line: 2 });
  await button("Open in External Editor").click();
  await expect.poll(code.called).toEqual([folder, "--goto", `${join(folder, path)}:2`]);
  expect(await outcome(page, "asset.openExternally", { path: "../x.ts" })).toContain("outside the project");
});

it("takes the command from the person's settings, where a page can choose only a preset", async () => {
  const mine = recorder("my editor");
  const externalEditor = [join(mine.folder, "my editor"), "+{line}", "{file}"];
  const settings = temporaryFolder({ "settings.json": JSON.stringify({ externalEditor }) });
  const { page, folder, url } = await openInBrowser({
    files: { "a.txt": "" },
    env: { PLINTH_CONFIG_DIR: settings, PATH: temporaryFolder() },
  });
  const { run, choose, button } = panelsOf(page);
  await run("asset.openExternally", { path: "a.txt", line: 7 });
  await expect.poll(mine.called).toEqual(["+7", join(folder, "a.txt")]);

  const reply = await fetch(new URL("/api/setting?key=externalEditor", url), {
    method: "PUT",
    headers: { Authorization: `Bearer ${new URL(url).searchParams.get("token")}` },
    body: JSON.stringify({ value: ["other"] }),
  });
  expect(await reply.text()).toContain("only by editing");

  await choose("Edit", "External Editor…");
  await button("Editor").click();
  await page.getByRole("menuitemcheckbox", { name: "Zed" }).click();
  await page.getByText("zed {project} {file}:{line}").waitFor();
  await idle(page);
  expect(await outcome(page, "asset.openExternally")).toContain('Can\'t start "zed": it is not on the PATH');
});
