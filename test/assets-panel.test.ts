import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { filesIn, temporaryFolder } from "./support/cli.ts";
import { CRATE, panelsOf } from "./support/panels.ts";

test("the Assets panel browses, searches, places and opens", async () => {
  const notes = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`notes/${index}.txt`, ""]));
  const files = {
    ...notes,
    "assets/kit/crate.glb": CRATE,
    "assets/kit/cracked.glb": "not a model",
    "scenes/other.scene.json": JSON.stringify({ plinth: 1, nodes: [{ id: "marker" }] }),
  };
  const { page, errors } = await openInBrowser({ files });
  const { panel, card, nodes, rowNames } = panelsOf(page);
  const assets = panel("Assets");
  await card("crate").locator("img").waitFor();
  await expect.poll(() => card("cracked").getAttribute("data-tip-note")).toContain("cracked.glb");

  await card("crate").dblclick();
  await expect.poll(rowNames).toEqual(["crate"]);
  await page.keyboard.press("Enter");
  await expect
    .poll(async () => (await nodes()).map(({ instance }) => instance.path))
    .toEqual(Array(2).fill("assets/kit/crate.glb"));

  await assets.getByRole("treeitem", { name: "notes" }).click();
  expect(await assets.textContent()).toContain("300 items");
  expect(await assets.getByRole("option").count()).toBeLessThan(60);
  await card("0.txt").click();
  await page.keyboard.press("End");
  await card("299.txt").waitFor();

  await assets.getByRole("searchbox").fill("other");
  await card("other").dblclick();
  await expect.poll(rowNames).toEqual(["marker"]);
  expect(errors).toEqual([]);
});

test("files and folders are imported by a drop or by the button", async () => {
  const { page, folder, errors } = await openInBrowser();
  const { panel, card, button } = panelsOf(page);
  // More entries than one call of readEntries gives.
  const filler = Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`kit/${index}.txt`, ""]));
  const source = temporaryFolder({
    ...filler,
    "kit/a.glb": CRATE,
    "kit/z.glb": CRATE,
    "kit/deep/b.glb": CRATE,
    "picked.glb": CRATE,
  });
  const imported = () => filesIn(folder).filter((path) => path.endsWith(".glb"));

  const session = await page.context().newCDPSession(page);
  const drag = (type) =>
    session.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 300,
      data: { items: [], files: [join(source, "kit")], dragOperationsMask: 1 },
    });
  await drag("dragEnter");
  await drag("dragOver");
  await page.getByText("Drop to import").waitFor();
  await drag("drop");
  await card("z").waitFor();
  expect(imported()).toEqual(["assets/kit/a.glb", "assets/kit/deep/b.glb", "assets/kit/z.glb"]);
  expect(await page.getByText("Drop to import").count()).toBe(0);

  const chooser = page.waitForEvent("filechooser");
  await button("Import").click();
  await (await chooser).setFiles(join(source, "picked.glb"));
  await card("picked").waitFor();
  expect(imported()).toContain("assets/kit/picked.glb");

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "loose.glb"));
      return data;
    },
    [...CRATE],
  );
  await panel("Inspector").dispatchEvent("drop", { dataTransfer });
  await card("loose").waitFor();
  expect(imported()).toContain("assets/loose.glb");
  expect(errors).toEqual([]);
});

test("Delete in Assets acts on the selected cards, and never on the selected nodes", async () => {
  const files = Object.fromEntries(["a", "b", "c", "d", "e"].map((name) => [`${name}.txt`, name]));
  const { page, folder, errors } = await openInBrowser({ files, nodes: [{ id: "crate" }] });
  const { card, run, nodes } = panelsOf(page);
  const left = () => filesIn(folder).filter((path) => /^\w\.txt$/.test(path));
  const confirm = () => page.getByRole("dialog").getByRole("button").last().click();
  await run("selection.set", { ids: ["crate"] });
  await card("scenes").click();
  await page.keyboard.press("Delete");

  await card("a.txt").click();
  await card("c.txt").click({ modifiers: ["Shift"] });
  await card("b.txt").click({ modifiers: ["ControlOrMeta"] });
  await page.keyboard.press("Delete");
  await confirm();
  await expect.poll(left).toEqual(["b.txt", "d.txt", "e.txt"]);

  await card("a.txt").waitFor({ state: "detached" });
  await card("e.txt").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Delete…" }).click();
  await confirm();
  await expect.poll(left).toEqual(["b.txt", "d.txt"]);
  expect(await nodes()).toHaveLength(1);
  expect(errors).toEqual([]);
});
