import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { panelsOf } from "./support/panels.ts";

const styleOf = (locator, name) => locator.evaluate((element, key) => getComputedStyle(element)[key], name);

it("edits colours, font, radius, spacing and scale live, keeps them, and saves a file to share", async () => {
  const { page, folder, errors } = await openInBrowser({
    nodes: [{ id: "a" }],
    viewport: { width: 1600, height: 1000 },
  });
  const { choose, button, field, pointAt, history } = panelsOf(page);
  const mode = page.getByRole("group", { name: "Mode" }).getByRole("button", { pressed: true });
  const type = async (name, text) => {
    await field(name).fill(text);
    await page.keyboard.press("Enter");
  };
  await page.getByRole("treeitem").first().click();
  await choose("View", "Theme", "Light");
  await expect.poll(() => styleOf(mode, "backgroundColor")).toBe("rgb(0, 102, 111)");
  await choose("Edit", "Theme…");

  await type("Accent", "#eeeeee");
  await page.getByText(/Accent on \w+ is hard to read/).waitFor();
  await page.keyboard.press("Control+z");
  await expect.poll(() => styleOf(mode, "backgroundColor")).toBe("rgb(0, 102, 111)");
  await type("Accent", "#7a2fd6");
  await button("Title Font").click();
  await page.getByRole("menuitemcheckbox", { name: "Pixel" }).click();
  const title = page.locator(".panel-title").first();
  await expect.poll(() => styleOf(title, "fontFamily")).toContain("Silkscreen");
  await expect.poll(() => page.evaluate(() => document.fonts.check("16px Silkscreen"))).toBe(true);

  // A drag shows before it is let go.
  await pointAt(page.locator(".theme-fields .slider").last(), 0.2);
  await page.mouse.down();
  await pointAt(page.locator(".theme-fields .slider").last(), 0.999);
  expect(await styleOf(button("Layout"), "borderRadius")).toBe("10px");
  await page.mouse.up();
  await type("Spacing", "4");
  await type("Scale", "125");
  await expect.poll(async () => (await button("Layout").boundingBox()).height).toBe(38);

  await button("Save…").click();
  await page.keyboard.type("violet");
  await page.keyboard.press("Enter");
  await page.getByText("Saved themes/violet.theme.json").waitFor();
  const saved = JSON.parse(readFileSync(join(folder, "themes/violet.theme.json"), "utf8"));
  expect(saved).toMatchObject({
    accent: "#7a2fd6",
    panel: "#f6f7fa",
    titleFont: "pixel",
    radius: 10,
    spacing: 4,
    scale: 125,
  });
  expect((await history()).length).toBe(1);

  await waitForEditor(page);
  await page.reload();
  await waitForEditor(page);
  expect(await styleOf(mode, "backgroundColor")).toBe("rgb(122, 47, 214)");
  await button("Reset").click();
  await choose("View", "Theme", "Dark");
  await expect.poll(() => styleOf(mode, "backgroundColor")).toBe("rgb(47, 224, 230)");
  await choose("View", "Theme", "themes/violet.theme.json");
  await expect.poll(() => styleOf(mode, "backgroundColor")).toBe("rgb(122, 47, 214)");
  expect(errors).toEqual([]);
});

it("keeps rows, drags and the view's picking true at another scale and spacing", async () => {
  const nodes = Array.from({ length: 300 }, (_, index) => ({ id: `n${index}`, name: `Node ${index}` }));
  const { page, errors } = await openInBrowser({
    viewport: { width: 1600, height: 1000 },
    nodes: [...nodes, { id: "box", name: "Box", components: { Shape: {} } }],
  });
  const { choose, row, pointAt, selection, node, run } = panelsOf(page);
  const chosen = page.waitForEvent("filechooser");
  await choose("View", "Theme", "Load Theme from a File…");
  const buffer = Buffer.from(
    '{"plinth": 1, "scale": 135, "spacing": -3, "font": "mono", "titleFont": "pixel"}',
  );
  await (await chosen).setFiles({ name: "big.theme.json", mimeType: "application/json", buffer });
  await expect.poll(async () => (await row("Node 1").boundingBox())?.height).toBe(26);

  await page.evaluate(() => window.plinth.view.lookAt([3, 3, 5], [0, 0.5, 0]));
  const middle = await page.evaluate(() => window.plinth.view.toScreen([0, 0.5, 0]));
  await page.mouse.click(middle.x, middle.y);
  expect(await selection()).toEqual(["box"]);
  await pointAt(row("Box"));
  await page.mouse.down();
  await pointAt(row("Node 295"));
  await page.mouse.up();
  expect((await node("box")).parent).toBe("n295");
  await run("theme.reset");
  await expect
    .poll(async () => (await page.getByRole("treeitem", { name: /^Node/ }).first().boundingBox())?.height)
    .toBe(22);
  expect(errors).toEqual([]);
});
