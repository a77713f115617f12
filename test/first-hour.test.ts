// A small game, made as a newcomer would make it: with the installed package, the pointer and the keys. Only the
// camera is placed by script. PLINTH_SHOTS names a folder that gets a screenshot of each step.
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../scripts/processes.mjs";
import { openPage, waitForEditor } from "./support/browser.ts";
import { temporaryFolder } from "./support/cli.ts";
import { corpusPath, corpusTest } from "./support/corpus.ts";
import { serveFiles } from "./support/file-server.ts";
import { install, output, packTarball, serveWith } from "./support/installs.ts";
import { panelsOf } from "./support/panels.ts";
import { viewOf } from "./support/view.ts";
import { startVite } from "./support/vite.ts";

const PATIENT = { timeout: 90_000 };
const SHOTS = process.env.PLINTH_SHOTS;
const DOOR_SCRIPT = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/scripts.md"), "utf8"))[1];

function handsOn(page) {
  const [view, panels] = [viewOf(page), panelsOf(page)];
  const item = (name) => page.getByRole("menuitem", { name }).first();
  return {
    ...panels,
    page,
    view,
    item,
    named: async (name) => (await panels.nodes()).filter((node) => node.name.startsWith(name)),
    async create(place, name) {
      await view.click(place, { button: "right" });
      await item("Create").click();
      await item(name).click();
    },
    async sweep(from, to) {
      await view.moveTo(from);
      await page.mouse.down();
      await view.moveTo(to, 6);
      await page.mouse.up();
      await view.idle();
    },
    async place(name, spot) {
      await panels.panel("Assets").getByRole("searchbox").fill(name);
      await panels.pointAt(panels.card(name));
      await page.mouse.down();
      await view.moveTo(spot, 3);
      await view.moveTo(spot);
      await page.mouse.up();
      await panels.row(name).waitFor();
      await view.idle();
    },
  };
}

async function blockOut({ page, view, create, sweep, button, named }) {
  await create([0, 0, 0], "Room");
  await sweep([-4, 0, -4], [4, 0, 4]);
  await page.keyboard.type("3.5\n");
  await button("Draw Box").click();
  await sweep([-1, 0.1, 4], [1, 2.5, 4]);
  await view.moveTo([1, 2.5, 3], 3);
  await view.click([1, 2.5, 3]);
  await button("Draw Cylinder").click();
  await sweep([4, 0, -5], [7, 0, -2]);
  await page.keyboard.type("6\n");
  await button("Select").click();
  expect((await named("Room"))[0].components.Shape.size).toEqual([8, 3.5, 8]);
  expect((await named("Cutter"))[0].components.Shape).toEqual({ size: [2, 2.5, 1], operation: "subtract" });
}

async function dress({ page, card, place, named }) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [corpusPath("kit/kaykit-dungeon")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  await card("banner_red").waitFor(PATIENT);
  await place("banner_red", [2.5, 0.1, 4]);
  await place("torch_mounted", [-2, 2, 4]);
  await place("barrel_large", [5.5, 0, 2]);
  expect((await named("torch"))[0].position).toEqual([-2, 2, 4].map((metres) => expect.closeTo(metres, 0.7)));
}

async function landscape({ page, view, button, sweep, history, run }) {
  await button("Terrain").click();
  await button("Create Flat").click();
  await view.lookAt([16, 18, 28]);
  await sweep([-18, 0, -16], [10, 0, -22]);
  expect((await history()).at(-1)).toBe("Sculpt Terrain");
  await button("Foliage").click();
  await button("Add Starter Plants").click();
  await page.locator(".mode-tiles").getByText("pine").waitFor();
  await view.idle();
  await sweep([-26, 0, 6], [-22, 0, -20]);
  const kinds = await run("foliage.count");
  expect(kinds.at(-1).count).toBeGreaterThan(2);
  await button("Select").first().click();
}

async function settleRubble({ view, place, row, item, history, named }) {
  const name = "floor_tile_small_broken_A";
  await view.lookAt([6, 8, 15], [0, 1, 2]);
  await place(name, [-4, 0, 6.5]);
  await view.drag("move.y", [0, -30]);
  for (const _ of [1, 2]) await view.drag("move.y", [0, -25], { keys: ["Shift"] });
  await row(name).click({ modifiers: ["Shift"] });
  await row(name).click({ button: "right" });
  await item("Settle Selection").click();
  await expect.poll(async () => (await history()).at(-1), PATIENT).toMatch(/^Settle/);
  // Each tile is 0.15 m thick, with its origin 0.1 m above its underside.
  const heights = (await named(name)).map(({ position }) => position[1]).sort();
  expect(heights).toEqual([0.1, 0.25, 0.4].map((metres) => expect.closeTo(metres, 1)));
}

async function light({ create, named }) {
  await create([-2, 3.1, 4], "Point Light");
  expect((await named("Point Light"))[0].position).toEqual(
    [-2, 3.1, 4.4].map((metres) => expect.closeTo(metres, 0.7)),
  );
}

async function addDoor({ page, view, create, sweep, field, button, panel }) {
  await create([0, 0, 6], "Box");
  await sweep([-1, 0, 4.5], [1, 0, 4.5]);
  await page.keyboard.type("2.5\n");
  await button("Select").click();
  await field("Name").fill("Door");
  await page.keyboard.press("Enter");
  await button("Add Component").click();
  await page.getByRole("option", { name: "New Script" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill("SlidingDoor");
  await page.keyboard.press("Enter");
  await field("Speed").waitFor();
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(DOOR_SCRIPT);
  await page.keyboard.press("Control+s");
  await field("Lift").fill("2.5");
  await page.keyboard.press("Enter");
  await button("Close sliding-door.ts").click();
  await view.idle();
  await panel("Inspector").getByRole("button", { name: "Edit sliding-door.ts" }).click();
  await page.locator(".cm-content").getByText("open-doors").first().waitFor();
  await button("Close sliding-door.ts").click();
  await view.idle();
}

async function play({ page, view, create, button, named }) {
  await create([0, 0, 7], "Third-Person Character");
  const [[door], [hero]] = [await named("Door"), await named("Third")];
  const along = async ({ id }, axis) => (await view.worldPosition(id))[axis];
  await button("Play").click();
  await page.locator(".hints").getByText("The game has the keys").waitFor();
  await view.idle();
  await page.keyboard.down("w");
  await expect.poll(() => along(hero, 2), PATIENT).toBeLessThan(5.2);
  expect(await along(hero, 2)).toBeGreaterThan(4.75);
  await page.keyboard.press("e");
  await expect.poll(() => along(door, 1), PATIENT).toBeCloseTo(2.5);
  await expect.poll(() => along(hero, 2), PATIENT).toBeLessThan(2);
  await page.keyboard.up("w");
}

async function build({ page, choose, button }) {
  await page.keyboard.press("F8");
  await choose("Build", "Build Site");
  await button("Save and Build").click();
  await page.getByText("Built into build").waitFor(PATIENT);
}

corpusTest(
  "a keep is blocked out, dressed, planted, lit, scripted, played, built and loaded in the three.js example",
  async () => {
    const folder = temporaryFolder();
    const [command, project] = [
      await install(await packTarball(folder), folder, { global: false }),
      join(folder, "keep"),
    ];
    await output(folder, command, "new", "keep");
    const url = await serveWith(command, project, temporaryFolder());
    const { page, errors } = await openPage(url, { viewport: { width: 1280, height: 720 }, pixels: !!SHOTS });
    const requests = [];
    page.context().on("request", (request) => requests.push(request.url()));
    const shoot = (shown, name) => SHOTS && shown.screenshot({ path: join(SHOTS, `${name}.png`) });
    await waitForEditor(page);
    for (const step of [blockOut, dress, landscape, settleRubble, light, addDoor, play, build]) {
      await step(handsOn(page));
      await shoot(page, step.name);
    }
    expect(errors).toEqual([]);
    expect(
      requests.filter(
        (address) => !/^(blob:|data:)/.test(address) && new URL(address).origin !== new URL(url).origin,
      ),
    ).toEqual([]);
    await page.close();
    expect(await output(folder, command, "check", "keep")).toBe("No problems.\n");

    const small = { viewport: { width: 480, height: 270 }, pixels: !!SHOTS };
    const site = await openPage((await serveFiles(join(project, "build"))).url, small);
    await site.page.locator("body[data-state=playing]").waitFor({ state: "attached", ...PATIENT });
    const opened = site.page.waitForEvent("console", {
      predicate: (line) => line.text() === "Door is open",
      ...PATIENT,
    });
    await site.page.keyboard.press("e");
    await opened;
    await shoot(site.page, "site");
    expect(site.errors).toEqual([]);
    await site.page.close();

    for (const part of ["three", "level"])
      cpSync(join(ROOT, "examples", part), join(folder, part), { recursive: true });
    // Vite is the example's own dependency, and Plinth's package does not bring it.
    symlinkSync(join(ROOT, "node_modules/vite"), join(folder, "node_modules/vite"), "junction");
    const game = await openPage(await startVite(join(folder, "three"), { PLINTH_PROJECT: project }), small);
    await game.page.getByRole("status").getByText("click to open the door").waitFor(PATIENT);
    await game.page.mouse.click(200, 200);
    await game.page.getByRole("status").getByText("the door is open").waitFor();
    await shoot(game.page, "example");
    expect(game.errors).toEqual([]);
  },
  600_000,
);
