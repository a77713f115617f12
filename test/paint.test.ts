import { expect, test } from "vitest";
import { openInBrowser, openPage } from "./support/browser.ts";
import { plinth, temporaryFolder } from "./support/cli.ts";
import { serveFiles } from "./support/file-server.ts";
import { toGlb, triangle } from "./support/models.ts";
import { panelsOf } from "./support/panels.ts";
import { shape } from "./support/solids.ts";
import { viewOf } from "./support/view.ts";

function hueOf([red, green, blue]) {
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < 45) return "bare";
  return red > Math.max(green, blue) ? "red" : green > blue ? "green" : "blue";
}

const onWall = (x) => [x, 1.5, 0.1];
const SIGN = [2.3, 1.3, 0.5];

test("paint is drawn as it is painted, follows an edit, and shows in a run and in the built game", async () => {
  const { page, folder, errors } = await openInBrowser({
    pixels: true,
    viewport: { width: 1100, height: 600 },
    files: { "sign.glb": toGlb(triangle()) },
    nodes: [
      shape("wall", { size: [6, 3, 0.2] }),
      { id: "sign", position: [2, 1, 0.5], instance: { path: "sign.glb" } },
      { id: "eye", position: [0, 1.5, 3], components: { Camera: {} } },
    ],
  });
  const [view, { run, history, button }] = [viewOf(page), panelsOf(page)];
  const hueAt = async (place) => {
    await page.mouse.move(0, 0);
    return hueOf((await view.pixels(place))[0]);
  };
  await view.lookAt([0, 2.2, 5], [0, 1.5, 0]);
  await view.click(await view.within(0.74, 0.03));
  await page.keyboard.press("Shift+Digit6");
  await page.keyboard.press("Shift+C");
  await button("Clear Selected Nodes").waitFor();
  expect(await page.getByText("Tile Size").count()).toBe(0);

  await view.drag(onWall(-2), [30, 0], { before: () => page.keyboard.press("Escape") });
  await view.moveTo(onWall(-1));
  await page.mouse.down();
  await view.moveTo(onWall(1.5), 3);
  await page.mouse.up();
  expect([await hueAt(onWall(-1.9)), await hueAt(onWall(0)), await hueAt(onWall(1.2))]).toEqual([
    "bare",
    "red",
    "red",
  ]);
  await page.keyboard.down("Shift");
  for (let dab = 0; dab < 4; dab++) await view.click(onWall(1.2));
  await page.keyboard.up("Shift");
  expect(await hueAt(onWall(1.2))).toBe("bare");

  await button("Paint On").click();
  await page.getByText("Vertices", { exact: true }).click();
  await view.click(SIGN);
  await page.keyboard.press("3");
  await view.click(SIGN);
  expect([await hueAt(SIGN), (await history()).at(-1)]).toEqual(["red", "Fill Paint"]);
  await page.keyboard.press("Control+Z");
  expect(await hueAt(SIGN)).toBe("bare");

  // A digit that is no tool's still recalls its bookmark.
  const { x } = await view.at(SIGN);
  await view.lookAt([1, 2.2, 5], [1, 1.5, 0]);
  await page.keyboard.press("6");
  await expect.poll(async () => Math.round((await view.at(SIGN)).x - x) + 0, { timeout: 20_000 }).toBe(0);

  await run("node.set", { ids: ["wall"], path: "components.Shape.size", value: [7, 3, 1] });
  await run("scene.save");
  await run("selection.set", { ids: ["wall"] });
  await page.getByRole("tab", { name: "Inspector" }).click();
  await page.getByText(/^\d tiles, 64 texels\/m$/).waitFor();
  await run("selection.clear");
  await run("simulate.start");
  expect(await hueAt([0, 1.5, 0.5])).toBe("red");
  await page.close();

  const out = temporaryFolder();
  expect(plinth(["build", folder, "-o", out])).toMatchObject({ status: 0 });
  const game = await openPage((await serveFiles(out)).url, { viewport: { width: 240, height: 160 } });
  await game.page.locator("body[data-state=playing]").waitFor({ state: "attached" });
  const hues = [];
  for (const y of [80, 25]) hues.push(hueOf((await viewOf(game.page).screenPixels({ x: 110, y }))[0]));
  expect([hues, errors, game.errors]).toEqual([["red", "bare"], [], []]);
});
