import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openInBrowser, openPage, waitForEditor } from "./support/browser.ts";
import { MAIN_SCENE, startPlinth, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";
import { panelsOf } from "./support/panels.ts";
import { pluginFiles } from "./support/plugins.ts";

const TELLTALE = pluginFiles("telltale", { "runtime.ts": "globalThis.telltaleRan = true;" });
const hasRun = (page) => page.evaluate(() => globalThis.telltaleRan === true);

async function openProjectBrowser(cwd = temporaryFolder()) {
  const { url } = await startPlinth(undefined, undefined, { cwd });
  const { page, errors } = await openPage(url);
  const { button, field } = panelsOf(page);
  const openByPath = async (folder) => {
    await button("Open").click();
    await field("Folder").fill(folder);
    await button("Open Project").click();
  };
  return { page, errors, url, button, field, openByPath };
}

it("makes a project from a template, lists it as recent, and opens it from a folder list", async () => {
  const cwd = temporaryFolder({ "games/taken/file.txt": "" });
  const { page, url, button, field } = await openProjectBrowser(cwd);
  await page.getByText("Sample", { exact: true }).click();
  await button("games").click();
  await button("taken").waitFor();
  await field("Name").fill("taken");
  await button("Create Project").click();
  await page.getByRole("alert").getByText("is not empty").waitFor();
  await field("Name").fill("Château Keep");
  await page.keyboard.press("Enter");
  await waitForEditor(page);
  expect(await page.title()).toContain("Château Keep");
  expect((await panelsOf(page).nodes()).length).toBeGreaterThan(5);

  await page.goto(url);
  await page
    .getByRole("list", { name: "Recent projects" })
    .getByText(join(cwd, "games/Château Keep"))
    .waitFor();
  await button("Open").click();
  await button("Open Project").click();
  await page.getByRole("alert").getByText("has no plinth.json. Choose one that is marked Project").waitFor();
  await button("games").click();
  await button("Château Keep Project").click();
  await waitForEditor(page);

  await page.goto(url);
  rmSync(join(cwd, "games"), { recursive: true });
  await page.reload();
  await page.getByText("Moved or deleted").waitFor();
  await button("Remove Château Keep from this list").click();
  await page.getByText("No recent projects").waitFor();
});

it("asks before it first runs a folder's code, and remembers only a yes", async () => {
  const folder = temporaryProject({ files: TELLTALE });
  const { page, url, errors, button, openByPath } = await openProjectBrowser();
  await openByPath(folder);
  await page.getByRole("dialog").getByText("It has a plugin: telltale.").waitFor();
  await button("Open Without Code").click();
  await waitForEditor(page);
  expect(await hasRun(page)).toBe(false);

  await page.goto(url);
  await page.getByText(folder).click();
  await button("Open Without Code").click();
  await waitForEditor(page);
  await button("Safe mode").click();
  await button("Trust…").click();
  expect(await hasRun(page)).toBe(false);
  await button("Trust and Run").click();
  await expect.poll(() => hasRun(page)).toBe(true);

  for (const other of [undefined, temporaryProject({ files: TELLTALE })]) {
    await page.goto(url);
    await (other ? openByPath(other) : page.getByText(folder).click());
    if (other) await button("Trust and Run").click();
    await waitForEditor(page);
    expect(await hasRun(page)).toBe(true);
  }
  expect(errors).toEqual([]);
});

it("asks too when a folder gains code after it was opened, and keeps the disk from a project's page", async () => {
  const folder = temporaryProject();
  const { page, button, openByPath } = await openProjectBrowser();
  await openByPath(folder);
  await waitForEditor(page);
  writeFiles(folder, TELLTALE);
  await page.getByRole("dialog", { name: "Run this project's code?" }).waitFor();
  expect(await hasRun(page)).toBe(false);
  await button("Trust and Run").click();
  await expect.poll(() => hasRun(page)).toBe(true);

  const headers = { Authorization: `Bearer ${new URL(page.url()).searchParams.get("token")}` };
  const reply = await fetch(new URL(`/api/browser/folder?folder=${folder}`, page.url()), { headers });
  expect(reply.status).toBe(403);
});

it("sets the name, the entry scene and the scene list, and keeps all else in plinth.json", async () => {
  const scene = JSON.stringify({ plinth: 1, nodes: [{ id: "bat" }] });
  const manifest = `{\n\t// Ours\n\t"plinth": 1,\n\t"studio": {"id": 4},\n\t"entry": "${MAIN_SCENE}"\n}\n`;
  const { page, folder, errors } = await openInBrowser({
    files: { "cave.scene.json": scene, "plinth.json": manifest },
  });
  const { choose, button, field, nodes } = panelsOf(page);
  await choose("File", "Project Settings…");
  await field("Name").fill("Deep Dive");
  await page.keyboard.press("Enter");
  await expect.poll(() => page.title()).toContain("Deep Dive");
  await button("Entry scene").click();
  await page.getByRole("menuitemcheckbox", { name: "cave.scene.json" }).click();
  const listed = page.getByRole("list", { name: "Scenes" });
  for (const name of [MAIN_SCENE, "cave.scene.json"]) {
    await button("Add Scene").click();
    await page.getByRole("menuitem", { name }).click();
    await listed.getByText(name).waitFor();
  }
  await button("Move up").last().click();
  await page.evaluate(() => window.plinth.idle());

  const text = readFileSync(join(folder, "plinth.json"), "utf8");
  expect(JSON.parse(text.replace("\t// Ours\n", ""))).toEqual({
    plinth: 1,
    studio: { id: 4 },
    name: "Deep Dive",
    entry: "cave.scene.json",
    scenes: ["cave.scene.json", MAIN_SCENE],
  });
  expect(text).toContain("// Ours");
  await page.reload();
  await waitForEditor(page);
  expect([(await nodes())[0].id, errors]).toEqual(["bat", []]);
});
