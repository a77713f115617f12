import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { CRATE, panelsOf } from "./support/panels.ts";

it("creates, renames, duplicates, moves and traces files, with the scene following", async () => {
  const { page, folder, errors } = await openInBrowser({
    files: { "assets/crate.glb": CRATE },
    nodes: [{ id: "c", name: "Supplies", instance: { path: "assets/crate.glb" } }],
  });
  const { card, button, field, node, selection, pointAt, panel } = panelsOf(page);
  const item = (name) => page.getByRole("menuitem", { name }).click();
  const answer = async (text) => {
    await field("Name").waitFor();
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  };
  await card("crate").click();
  await page.keyboard.press("F2");
  await answer("supply box");
  await card("supply box").waitFor();
  expect((await node("c")).instance.path).toBe("assets/supply box.glb");
  await card("supply box").click({ button: "right" });
  await item("Duplicate");
  await card("supply box-2").waitFor();

  await page
    .getByRole("tree", { name: "Folders" })
    .getByRole("treeitem", { name: "assets" })
    .click({ button: "right" });
  await item("New");
  await item("Folder");
  await answer("props");
  await panel("Assets")
    .getByRole("listbox")
    .click({ button: "right", position: { x: 560, y: 120 } });
  await item("New");
  await page.getByRole("menuitem", { name: "Material", exact: true }).click();
  await answer("oak");
  await card("oak.material.json").waitFor();

  await card("supply box").click();
  await card("supply box-2").click({ modifiers: ["Control"] });
  await pointAt(card("supply box"));
  await page.mouse.down();
  await pointAt(card("props"));
  await pointAt(card("props"), 0.4);
  await page.mouse.up();
  await expect.poll(() => existsSync(join(folder, "assets/props/supply box-2.glb"))).toBe(true);
  await expect.poll(async () => (await node("c")).instance.path).toBe("assets/props/supply box.glb");

  await button("Filter by type").click();
  await page.getByRole("menuitemcheckbox", { name: "Model (2)" }).click();
  await button("Show as list").click();
  await card("supply box").getByText("assets/props").waitFor();
  await card("supply box").click({ button: "right" });
  await item("Find References");
  await page.getByRole("dialog").getByRole("button", { name: "Supplies" }).click();
  await expect.poll(selection).toEqual(["c"]);

  renameSync(join(folder, "assets"), join(folder, "art"));
  await expect.poll(async () => (await node("c")).instance.path).toBe("art/props/supply box.glb");
  await page.evaluate(() => window.plinth.idle());
  expect([await page.locator(".toast").allTextContents(), errors]).toEqual([[], []]);
});

it("sets import settings, reimports and moves from a file's menu", async () => {
  const { page, folder, errors } = await openInBrowser({
    files: { "assets/crate.glb": CRATE, "props/note.txt": "" },
    nodes: [{ id: "c", instance: { path: "assets/crate.glb" } }],
  });
  const { card, node } = panelsOf(page);
  const choose = async (name) => {
    await card("crate").click({ button: "right" });
    await page.getByRole("menuitem", { name }).click();
  };
  const settingsIn = (path) => {
    const sidecar = join(folder, path, "crate.glb.meta.json");
    return existsSync(sidecar) ? JSON.parse(readFileSync(sidecar, "utf8")).import : undefined;
  };
  await choose("Import Settings");
  await page.getByRole("dialog").getByLabel("Scale", { exact: true }).fill("2");
  await page.keyboard.press("Tab");
  await expect.poll(() => settingsIn("assets")).toEqual({ scale: 2 });
  await page.getByRole("dialog").getByLabel("Up Axis").click();
  await page.getByRole("menu").getByText("Z", { exact: true }).click();
  await expect.poll(() => settingsIn("assets")).toEqual({ scale: 2, upAxis: "z" });
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).last().click();

  await choose("Reimport");
  await page.getByText("Read assets/crate.glb again").waitFor();

  await choose("Move To");
  await page.getByRole("dialog").getByRole("option", { name: "props" }).click();
  await expect.poll(async () => (await node("c")).instance.path).toBe("props/crate.glb");
  expect([settingsIn("props"), errors]).toEqual([{ scale: 2, upAxis: "z" }, []]);
});

it("shows only what is in view of 10,000 files, and draws each content once, even across a reload", async () => {
  const files = { "assets/0 crate.glb": CRATE, "assets/1 same.glb": CRATE };
  for (let index = 0; index < 10_000; index++) files[`assets/note ${index}.txt`] = "";
  const { page, folder } = await openInBrowser({ files });
  const { card, panel } = panelsOf(page);
  const options = panel("Assets").getByRole("option");
  await card("1 same").locator("img").waitFor();
  expect(readdirSync(join(folder, ".plinth/thumbnails")).length).toBe(1);
  expect(await options.count()).toBeLessThan(60);

  await card("0 crate").click();
  await page.keyboard.press("End");
  await card("note 9999.txt").waitFor();
  expect(await options.count()).toBeLessThan(60);

  const written = [];
  page.on(
    "request",
    (request) => request.method() === "PUT" && request.url().includes("thumbnails") && written.push(request),
  );
  await page.reload();
  await waitForEditor(page);
  await card("1 same").locator("img").waitFor();
  await page.getByRole("searchbox", { name: "Search assets" }).fill("note 123");
  await panel("Assets").getByText("20 items").waitFor();
  expect(written).toEqual([]);
});
