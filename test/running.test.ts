import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { MAIN_SCENE, writeFiles } from "./support/cli.ts";
import { dockOf } from "./support/dock.ts";
import { SOUNDS } from "./support/media.ts";
import { panelsOf } from "./support/panels.ts";
import { viewOf } from "./support/view.ts";

const viewport = { width: 1100, height: 700 };
const FLOOR = { id: "floor", position: [0, -1, 0], components: { Shape: { size: [30, 1, 30] } } };
const PATIENT = { timeout: 60_000 };

/** `members` begins on line 5. */
const script = (name, members, top = "") => `import { defineComponent, field } from "plinth-editor";
${top}
export default defineComponent({
  name: "${name}",
${members}
});
`;

async function open(project) {
  const opened = await openInBrowser({ viewport, ...project });
  const { page } = opened;
  const state = () => page.evaluate(() => window.plinth.state);
  const becomes = (wanted) => expect.poll(state, PATIENT).toBe(wanted);
  const logged = (text) => page.locator(".console-line").filter({ hasText: text });
  return { ...opened, ...panelsOf(page), view: viewOf(page), dock: dockOf(page), state, becomes, logged };
}

test("a stack of crates is dropped and kept, and a prop with no body is settled", async () => {
  const crates = [0, 1, 2].map((level) => ({
    id: `crate-${level}`,
    position: [0, 0.5 + level * 1.5, 0],
    components: { Shape: {}, RigidBody: {} },
  }));
  const prop = { id: "prop", position: [3, 2, 0], components: { Shape: {} } };
  const { page, view, errors, becomes, button, field, history, selection, node } = await open({
    nodes: [FLOOR, ...crates, prop],
  });
  const height = async (id) => (await view.worldPosition(id))[1];
  await view.lookAt([1, 3, 9], [1, 2, 0]);
  const authored = await view.text();

  await page.keyboard.press("Alt+F6");
  await expect.poll(() => height("crate-2"), PATIENT).toBeCloseTo(2, 1);
  await button("Pause").click();
  await becomes("paused");
  // The top crate is picked where it is now, which is where the middle one was authored.
  await view.click([0, 2.6, 0.5]);
  expect(await selection()).toEqual(["crate-2"]);
  await page.getByText("Simulating. Values are live and read-only.").waitFor();
  expect(Number(await field("Position Y").inputValue())).toBeCloseTo(2, 1);
  expect(await field("Position Y").isDisabled()).toBe(true);
  await page.keyboard.press("Delete");
  await button("Stop").click();
  await becomes("editing");
  expect([await view.text(), await history(), await height("crate-2")]).toEqual([authored, [], 3.5]);

  await button("Simulate").click();
  await expect.poll(() => height("crate-2"), PATIENT).toBeCloseTo(2, 1);
  for (const level of [0, 1, 2]) await view.click([0, level + 0.5, 0.5], { keys: level ? ["Shift"] : [] });
  await button("Keep Transforms").click();
  await becomes("editing");
  for (const level of [0, 1, 2]) expect((await node(`crate-${level}`)).position[1]).toBeCloseTo(level, 1);
  expect(await history()).toEqual(["Keep Transforms of 3 nodes"]);

  // The Hierarchy keeps the focus, and leaves the key to the view that the pointer is over.
  await panelsOf(page).row("prop").click();
  await page.getByRole("application", { name: "Scene view" }).hover();
  await page.keyboard.press("Shift+End");
  await expect.poll(async () => (await history()).at(-1), PATIENT).toMatch(/^Settle/);
  expect((await node("prop")).position[1]).toBeCloseTo(0, 1);
  expect(Object.keys((await node("prop")).components)).toEqual(["Shape"]);
  expect(errors).toEqual([]);
});

test("a character walks up drawn stairs and through a cut doorway, into a trigger that changes scene", async () => {
  const next = { plinth: 1, id: "scn_next", nodes: [{ id: "greeter", components: { Greeter: {} } }] };
  const { page, view, errors, becomes, button, dock, history, logged, nodes, run, row, field } = await open({
    nodes: [
      FLOOR,
      { id: "landing", position: [0, 0, -6], components: { Shape: { size: [6, 1, 6] } } },
      { id: "wall", position: [0, 1, -5.25], components: { Shape: { size: [6, 3, 0.5] } } },
      { id: "player", name: "Player", position: [0, 0, 2], components: { FirstPersonController: {} } },
      {
        id: "exit",
        position: [0, 1, -7],
        components: { Collider: { shape: "box", trigger: true }, Exit: {} },
      },
    ],
    files: {
      "scenes/next.scene.json": JSON.stringify(next),
      "chime.wav": SOUNDS["a.wav"],
      "scripts/exit.ts": script(
        "Exit",
        `triggerEnter(self, other) {
          console.log(other.name, "left at height", Math.round(other.position.y));
          self.world.changeScene("scenes/next.scene.json");
        },`,
      ),
      "scripts/greeter.ts": script("Greeter", `ready(self) { self.playSound("chime.wav"); },`),
    },
  });
  async function draw(kind, from, to, top) {
    await run("blockout.draw", { kind });
    await view.moveTo(from);
    await page.mouse.down();
    await view.moveTo(to, 2);
    await page.mouse.up();
    await view.moveTo(top, 2);
    await view.click(top);
  }
  await view.lookAt([6, 6, 6], [0, 1, -3]);
  await draw("stairs", [-1, 0, 0], [1, 0, -3], [1, 1, -3]);
  await draw("box", [-0.5, 3.5, -5], [0.5, 1, -5], [0.5, 1, -5.5]);
  await page.keyboard.press("Escape");
  expect(await history()).toEqual(["Draw Stairs", "Cut wall"]);
  const authored = await view.text();
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      window.heardSeconds = this.buffer.duration;
      start.call(this);
    };
  });

  await dock.tab("Console").click();
  await page.evaluate(() => {
    const watch = () => (window.askedForCamera ||= document.querySelector(".game-hint") !== null);
    new MutationObserver(watch).observe(document.body, { childList: true, subtree: true });
  });
  await button("Play").click();
  await becomes("playing");
  await row("Player").click();
  await page.getByText("Playing. Edits apply live and are dropped at Stop.").waitFor();
  // The character brings its own, though only with the first frame.
  expect(await page.evaluate(() => window.askedForCamera)).toBe(false);
  await field("Speed").fill("6");
  await page.keyboard.press("Enter");
  await page.getByRole("application", { name: "Game view" }).focus();
  await page.keyboard.down("w");
  await logged("Player left at height 1").waitFor(PATIENT);
  await page.keyboard.up("w");
  await page.getByText("Playing another scene").waitFor();
  await expect.poll(() => page.evaluate(() => window.heardSeconds), PATIENT).toBeCloseTo(0.01, 3);

  await page.keyboard.press("F6");
  await becomes("editing");
  expect(await view.text()).toBe(authored);
  expect((await nodes()).find(({ id }) => id === "player").components).toEqual({ FirstPersonController: {} });
  await page.getByRole("application", { name: "Scene view" }).waitFor();
  expect(errors).toEqual([]);
});

test("the editor outlives a script that throws and scripts that never end", async () => {
  const path = "scripts/trap.ts";
  const { folder, view, errors, becomes, button, dock, field, logged, run, row, selection } = await open({
    nodes: [{ id: "trap", name: "Pit", components: { Trap: {} } }, FLOOR],
    files: { [path]: script("Trap", `process() {\n throw new Error("No floor");\n},`) },
  });
  await run("node.set", { ids: ["floor"], path: "name", value: "Unsaved Floor" });
  const authored = await view.text();

  await button("Simulate").click();
  const thrown = logged('Trap.process on "Pit": No floor');
  await thrown.waitFor();
  await becomes("editing");
  const copy = JSON.parse(readFileSync(join(folder, ".plinth/recovery", MAIN_SCENE), "utf8"));
  expect(copy.nodes.map(({ name }) => name).sort()).toEqual(["Pit", "Unsaved Floor"]);
  await thrown.getByRole("button", { name: "Pit", exact: true }).click();
  await expect.poll(selection).toEqual(["trap"]);

  writeFiles(folder, {
    [path]: script("Trap", "fields: { depth: field.number() }, process() { for (;;); },"),
  });
  await field("Depth").waitFor();
  await view.idle();
  await button("Simulate").click();
  await becomes("simulating");
  await row("Unsaved Floor").click();
  expect(await selection()).toEqual(["floor"]);
  await logged(/Trap\.process on "Pit".*endless loop/).waitFor();
  await becomes("editing");

  writeFiles(folder, { [path]: script("Trap", "", "for (;;);") });
  await logged(/top level in scripts\/trap\.ts.*endless loop.*last good version/).waitFor();
  expect(await view.text()).toBe(authored);

  await thrown.getByRole("button", { name: `${path}:6` }).click();
  await dock.tab("trap.ts").waitFor();
  expect(errors).toEqual([]);
});

test("the Game panel has the same pixels docked and maximised, with the scene view open beside it", async () => {
  const { page, view, errors, dock, run, panel, pointAt } = await open({
    pixels: true,
    viewport: { width: 2000, height: 760 },
    nodes: [
      FLOOR,
      { id: "box", rotation: [0, 30, 0], components: { Shape: {} } },
      { id: "sun", rotation: [-50, 30, 0], components: { DirectionalLight: {} } },
      { id: "eye", position: [0, 1.5, 4], rotation: [-15, 0, 0], components: { Camera: { active: true } } },
    ],
  });
  const screen = page.getByRole("application", { name: "Game view" });
  const canvas = screen.locator("canvas");
  const size = (locator) =>
    locator.evaluate(({ clientWidth, clientHeight }) => ({ width: clientWidth, height: clientHeight }));
  async function picture() {
    await page.mouse.move(0, 0);
    await expect.poll(async () => size(canvas)).toEqual(await size(screen));
    await view.idle();
    const { x, y } = await canvas.boundingBox();
    const clip = { x: Math.round(x), y: Math.round(y), ...(await size(canvas)) };
    return createHash("sha256")
      .update(await page.screenshot({ clip }))
      .digest("hex");
  }
  await pointAt(dock.tab("Game"));
  await page.mouse.down();
  for (const across of [0.5, 0.9, 0.91]) await pointAt(panel("Game"), across);
  await page.mouse.up();
  await page.getByRole("application", { name: "Scene view" }).waitFor();
  const docked = await picture();
  const room = await size(screen);

  await run("panel.maximise", { id: "game" });
  await expect.poll(async () => (await size(screen)).width).toBeGreaterThan(room.width * 2);
  // The window shrinks until the panel has its docked size. The bars wrap in a narrow one, so height comes second.
  for (const side of ["width", "height"]) {
    const window = page.viewportSize();
    const spare = (await size(screen))[side] - room[side];
    await page.setViewportSize({ ...window, [side]: window[side] - spare });
    await expect.poll(async () => (await size(screen))[side]).toBe(room[side]);
  }
  expect(await picture()).toBe(docked);

  await run("node.set", { ids: ["eye"], path: "position.x", value: 1 });
  expect(await picture()).not.toBe(docked);
  await screen.hover();
  await page.getByRole("button", { name: "Fill" }).click();
  await dock.choose("21:9");
  await expect.poll(async () => (await size(canvas)).height).toBe(Math.round((room.width * 9) / 21));
  expect(errors).toEqual([]);
});

test("a dropped script hears a new action from a key and a gamepad, in the panel and in a tab of its own", async () => {
  const {
    page,
    view,
    errors,
    becomes,
    button,
    card,
    choose,
    dock,
    field,
    history,
    logged,
    panel,
    pointAt,
    run,
  } = await open({
    nodes: [FLOOR, { id: "player", name: "Player", components: { FirstPersonController: {} } }],
    files: {
      "scripts/ear.ts": script(
        "Ear",
        `process(self) { if (self.world.input.justPressed("wave")) console.log(self.id, "waves", self.world.time); },`,
      ),
    },
  });
  await run("selection.set", { ids: ["floor", "player"] });
  await panel("Assets").getByRole("treeitem", { name: "scripts" }).click();
  await pointAt(card("ear.ts"));
  await page.mouse.down();
  for (const down of [0.4, 0.5]) await pointAt(panel("Inspector"), 0.5, down);
  await page.mouse.up();
  await expect.poll(async () => (await history()).at(-1)).toBe("Add Ear to 2 nodes");

  await choose("File", "Project Settings");
  await field("New action").fill("wave");
  await page.keyboard.press("Enter");
  await button("Add a key to wave").click();
  await page.keyboard.press("g");
  await page.getByRole("listitem", { name: "wave" }).getByText("G", { exact: true }).waitFor();
  await button("Add a mouse or gamepad control to wave").click();
  await dock.choose("Pad Y");
  await page.getByRole("listitem", { name: "wave" }).getByText("Pad Y").waitFor();
  await view.idle();

  await dock.tab("Console").click();
  await button("Play").click();
  await becomes("playing");
  await view.idle();
  await page.keyboard.press("g");
  await expect.poll(() => logged("player waves").count()).toBe(1);
  await page.evaluate(() => {
    navigator.getGamepads = () => [{ axes: [], buttons: [0, 0, 0, 1].map((value) => ({ value })) }];
  });
  await expect.poll(() => logged("player waves").count()).toBe(2);
  await page.keyboard.press("F8");
  await becomes("editing");

  const opened = page.context().waitForEvent("page");
  await choose("Run", "Play in New Tab");
  const game = await opened;
  await waitForEditor(game);
  const heard = game.waitForEvent("console", (message) => message.text().includes("player waves"));
  await game.keyboard.press("g");
  await heard;
  await game.mouse.click(300, 300);
  await game.waitForFunction(() => document.pointerLockElement !== null);
  expect([await game.locator(".dv-tab").count(), errors]).toEqual([0, []]);
});

test("a run's colliders are drawn where they are now, until they are turned off", async () => {
  const { page, view, errors, run, becomes } = await open({
    pixels: true,
    nodes: [{ id: "ghost", components: { Collider: { shape: "box", size: [2, 2, 2] }, RigidBody: {} } }],
  });
  const toggle = async () => {
    await page.getByRole("menuitem", { name: "Run", exact: true }).click();
    await page.locator(".menu-item").filter({ hasText: "Show Colliders While Running" }).click();
  };
  await run("simulate.start");
  await run("simulate.pause");
  await becomes("paused");
  await run("simulate.step", { steps: 60 });
  const [, height] = await view.worldPosition("ghost");
  await view.lookAt([3, height + 1, 8], [0, height, 0]);
  const edge = () => view.pixels([1, height + 0.5, 1], 8);
  const bare = await edge();
  await toggle();
  await expect.poll(edge).not.toEqual(bare);
  await toggle();
  await expect.poll(edge).toEqual(bare);
  expect(errors).toEqual([]);
});
