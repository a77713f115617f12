import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MathUtils } from "three";
import { expect, test } from "vitest";
import { animator, armModel, clip, KNIGHT_FILES, poseWithThree, track } from "./support/animation.ts";
import { openInBrowser, openPage, waitForEditor } from "./support/browser.ts";
import { plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { corpusFile, corpusTest } from "./support/corpus.ts";
import { serveFiles } from "./support/file-server.ts";
import { expectValidGlb, loadWithThree } from "./support/gltf-checks.ts";
import { graphOf } from "./support/node-graph.ts";
import { panelsOf } from "./support/panels.ts";
import { FLOOR } from "./support/runs.ts";
import { viewOf } from "./support/view.ts";

const PATIENT = { timeout: 30_000 };
const ARM = { id: "arm", name: "Arm", instance: { path: "arm.glb" } };
const openArm = (more) => openInBrowser({ nodes: [ARM], files: { "arm.glb": armModel() }, ...more });
const isRed = ([red, green]) => red > green * 2;

/** What a test asks of a page with the Animation panel in it. */
function sheetOf(page) {
  const view = viewOf(page);
  const ruler = page.getByRole("slider", { name: "Time" });
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  return {
    middleOf,
    mark: (id) => page.locator(`.clip-key[data-key="${id}"]`),
    scrubTo: async (locator) => view.click({ x: (await middleOf(locator)).x, y: (await middleOf(ruler)).y }),
    clips: async () => JSON.parse(await view.text()).resources ?? [],
  };
}

test("a selected rig draws its joints, which are clicked, listed, attached to and turned off", async () => {
  const cup = { id: "cup", name: "Cup", position: [2, 0, 0], components: { Shape: {} } };
  const { page, errors } = await openArm({ nodes: [ARM, cup] });
  const [view, { row, selection, button, run }] = [viewOf(page), panelsOf(page)];
  const joints = async () =>
    (await view.handles()).flatMap(({ id }) => id.match(/^joint\.(.*)/)?.[1] ?? []).sort();
  await view.lookAt([0, 1, 7], [0, 1, 0]);
  await view.click([2, 0.5, 0.5]);
  expect(await joints()).toEqual([]);
  await view.click([0.1, 1.5, 0]);
  expect(await joints()).toEqual(["Elbow", "Hand", "Shoulder"]);
  // Seen along the arm, all three joints are under the pointer.
  for (const [height, nearest] of [
    [-5, "Shoulder"],
    [7, "Hand"],
  ]) {
    await view.lookAt([0, height, 0.05], [0, 1, 0]);
    await view.click([0, 1, 0]);
    expect(await row(nearest).getAttribute("aria-selected")).toBe("true");
  }
  await view.lookAt([0, 1, 7], [0, 1, 0]);
  await view.click([0, 2, 0]);
  const [hand, ...others] = await selection();
  expect([await row("Hand").getAttribute("aria-selected"), others]).toEqual(["true", []]);
  expect(await joints()).toHaveLength(3);

  await row("Cup").dragTo(row("Hand"));
  await expect.poll(async () => (await panelsOf(page).node("cup")).parent).toBe(hand);
  await run("node.set", { ids: [hand], path: "position.y", value: 2 });
  expect((await view.worldPosition("cup"))[1]).toBeCloseTo(1);

  await row("Arm").click();
  await button("Overlays").click();
  await page.locator(".menu-item").filter({ hasText: "Rigs" }).click();
  expect(await joints()).toEqual([]);
  expect(errors).toEqual([]);
});

test("a joint that the gizmo poses, in the scene and in a clip, survives saving, reopening and export", async () => {
  const { page, folder, errors } = await openArm({ pixels: true, viewport: { width: 1100, height: 700 } });
  const [view, { run, button, selection }, { clips }] = [viewOf(page), panelsOf(page), sheetOf(page)];
  const turn = async (degrees) => {
    const before = () => page.keyboard.type(String(degrees));
    await view.drag("rotate.z", [9, 9], { before });
  };
  await view.lookAt([0, 1, 6], [0, 1, 0]);
  await view.click([0.1, 1.5, 0]);
  await view.click([0, 1, 0]);
  const [elbow] = await selection();
  await page.keyboard.press("e");
  await turn(-90);
  await run("animation.edit");
  await run("animation.newClip");
  await run("animation.seek", { time: 1 });
  expect(await button("Auto-key: what you move or set becomes a key").getAttribute("aria-pressed")).toBe(
    "true",
  );
  await turn(30);
  const [{ tracks }] = await clips();
  expect(tracks).toMatchObject([{ path: "rotation", keys: [{ time: 0 }, { time: 1 }] }]);
  await run("scene.save");

  await page.reload();
  await waitForEditor(page);
  await run("selection.set", { ids: [] });
  await view.lookAt([0, 1, 6], [0, 1, 0]);
  expect((await panelsOf(page).node(elbow)).rotation).toEqual([0, 0, expect.closeTo(-90)]);
  expect([isRed((await view.pixels([0.7, 1, 0]))[0]), isRed((await view.pixels([0, 1.7, 0]))[0])]).toEqual([
    true,
    false,
  ]);

  await run("scene.export", { path: "out.glb" });
  const bytes = new Uint8Array(readFileSync(join(folder, "out.glb")));
  await expectValidGlb(bytes);
  const loaded = await loadWithThree(bytes);
  const angle = () => MathUtils.radToDeg(loaded.scene.getObjectByName("Elbow").rotation.z);
  expect(angle()).toBeCloseTo(-90, 3);
  poseWithThree(loaded, loaded.animations.find(({ name }) => !name.includes("Bend")).name, 1);
  expect(angle()).toBeCloseTo(-60, 3);
  expect(errors).toEqual([]);
});

test("an imported clip is scrubbed without changing the scene, and an edit of it makes a copy", async () => {
  const { page, errors } = await openArm();
  const [view, { run, row }, { mark, scrubTo, middleOf, clips }] = [
    viewOf(page),
    panelsOf(page),
    sheetOf(page),
  ];
  await row("Arm").click();
  await run("animation.edit");
  const authored = await view.text();
  await scrubTo(mark("0 1"));
  const hand = await view.handle("joint.Hand");
  expect(hand.x).toBeCloseTo((await view.at([-1, 1, 0])).x, -1);
  expect(await view.text()).toBe(authored);
  await view.drag(await middleOf(mark("0 1")), [-120, 0]);
  const [{ tracks }] = await clips();
  expect(tracks[0].keys.at(-1).time).toBeLessThan(0.95);
  await page.keyboard.press("Control+z");
  expect(await view.text()).toBe(authored);
  expect(errors).toEqual([]);
});

test("keys are boxed, moved, stretched, shaped as curves and deleted, and an event is added", async () => {
  const keys = [0, 0.5, 1].map((time) => [time, [time * 2, 0, 0]]);
  const { page, errors } = await openInBrowser({
    nodes: [{ id: "door", name: "Door", components: { Shape: {}, ...animator(["open"]) } }],
    resources: [clip("open", 2, [track([], "position", keys)])],
    viewport: { width: 1400, height: 900 },
  });
  const [view, { run, row, button }, { mark, middleOf, clips }] = [
    viewOf(page),
    panelsOf(page),
    sheetOf(page),
  ];
  const keysNow = async () => (await clips())[0].tracks[0].keys;
  const times = async () => (await keysNow()).map(({ time }) => time);
  await row("Door").click();
  await run("animation.edit");
  const [middle, last] = [await middleOf(mark("0 0.5")), await middleOf(mark("0 1"))];
  const half = last.x - middle.x;
  await view.drag({ x: last.x + 30, y: last.y + 9 }, [-half - 60, -16]);
  await page.getByRole("complementary", { name: "2 Keys" }).waitFor();
  await view.drag(last, [half, 0]);
  expect(await times()).toEqual([0, 1, 1.5]);
  await view.drag(await middleOf(page.locator('.clip-grip[data-side="end"]')), [half, 0]);
  expect(await times()).toEqual([0, 1, 2]);

  await view.click(await middleOf(mark("0 1")));
  await page
    .getByRole("complementary", { name: "Key", exact: true })
    .getByLabel("Shape", { exact: true })
    .click();
  await page.getByText("Bezier").click();
  await button("Curves").click();
  await view.drag(await middleOf(page.locator('[data-handle="out 0"]')), [0, 40]);
  expect((await keysNow())[1].out[0]).toBeLessThan(0);
  await view.drag(await middleOf(page.locator('.clip-dot[data-key="0 1"][data-part="0"]')), [0, -20]);
  expect((await keysNow())[1].value[0]).toBeGreaterThan(1);
  await page.keyboard.press("Delete");
  expect(await times()).toEqual([0, 2]);

  await button("Dope sheet").click();
  await button("Add an event at the playhead").click();
  await page.getByRole("textbox", { name: "Signal", exact: true }).fill("creak");
  await page.keyboard.press("Enter");
  expect((await clips())[0].events).toMatchObject([{ signal: "creak" }]);
  expect(errors).toEqual([]);
});

test("an open clip that is saved as a file is then edited and undone in that file", async () => {
  const keys = [0, 1].map((time) => [time, [time, 0, 0]]);
  const { page, folder, errors } = await openInBrowser({
    nodes: [{ id: "door", name: "Door", components: animator(["open"]) }],
    resources: [clip("open", 2, [track([], "position", keys)])],
    viewport: { width: 1400, height: 900 },
  });
  const [view, { run, row, button }, { mark }] = [viewOf(page), panelsOf(page), sheetOf(page)];
  const path = "open.animation-clip.json";
  const savedKeys = () => JSON.parse(readFileSync(join(folder, path), "utf8")).tracks[0].keys;
  await row("Door").click();
  await run("animation.edit");
  await button("More").last().click();
  await page.locator(".menu-item").filter({ hasText: "Save as File" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill(path);
  await page.keyboard.press("Enter");
  await page.locator('.clip-chooser[data-tip-note^="It is a file"]').waitFor();
  await view.idle();
  await mark("0 1").click();
  await page.keyboard.press("Delete");
  await expect.poll(savedKeys, PATIENT).toHaveLength(1);
  await page.keyboard.press("Control+z");
  await expect.poll(savedKeys, PATIENT).toHaveLength(2);
  expect(errors).toEqual([]);
});

test("a blackboard's key and a graph's transition are made with the pointer, and the key then decides the state", async () => {
  const { page, folder, errors } = await openArm({ viewport: { width: 1500, height: 950 } });
  const [{ run, button, field }, graph] = [panelsOf(page), graphOf(page)];
  const choose = (text) => page.locator(".menu-item").filter({ hasText: text }).first().click();
  const [board, states] = ["arm.blackboard.json", "arm.animation-graph.json"];
  await run("asset.create", { type: "Blackboard", path: board });
  await run("asset.create", { type: "AnimationGraph", path: states });
  await run("component.add", { ids: ["arm"], type: "Animator" });
  await run("node.set", { ids: ["arm"], path: "components.Animator.graph", value: { path: states } });
  await run("asset.open", { path: board });
  await button("Add Key").click();
  await choose("Boolean");
  await field("Name of key").fill("bent");
  await page.keyboard.press("Enter");
  await page.getByLabel("Initial bent").click();
  await page.keyboard.press("Control+s");
  await expect
    .poll(() => JSON.parse(readFileSync(join(folder, board), "utf8")).keys)
    .toMatchObject({ bent: { type: "boolean", initial: true } });

  await page.getByRole("button", { name: `Close ${board}` }).click();
  await run("asset.open", { path: states });
  await button("Load Blackboard").click();
  await page.getByRole("option", { name: board }).click();
  await graph.add("Bend", await graph.place(0.4, 0.8));
  await graph.drag(await graph.output("idle", "out"), await graph.heading("Bend"));
  await page.getByRole("button", { name: "at the end" }).click();
  await page.getByRole("button", { name: /^Add.*Condition/ }).click();
  await page.getByRole("button", { name: /^Choose .*Key$/ }).click();
  await choose("bent");
  await page.locator(".graph-arrow-label").getByText("bent", { exact: true }).waitFor();
  await page.keyboard.press("Control+s");
  await expect.poll(() => readFileSync(join(folder, states), "utf8")).toContain("bent");
  await run("simulate.start");
  await run("asset.open", { path: states });
  await page.getByLabel("Live state").getByText("Arm: Bend").waitFor(PATIENT);
  expect(errors).toEqual([]);
});

corpusTest(
  "in Play, the Knight idles, walks and runs through a graph that the controller drives, and the graph shows it",
  async () => {
    const Animator = { graph: { path: "moves.animation-graph.json" } };
    const { page, errors } = await openInBrowser({
      files: { ...KNIGHT_FILES, "knight.glb": corpusFile("characters/knight/Knight.glb") },
      nodes: [
        { ...FLOOR, scale: [200, 1, 200] },
        { id: "hero", components: { ThirdPersonController: {} } },
        {
          id: "knight",
          name: "Knight",
          parent: "hero",
          instance: { path: "knight.glb" },
          components: { Animator },
        },
      ],
    });
    const [{ run, button }, graph] = [panelsOf(page), graphOf(page)];
    const becomes = (state) => graph.node(state).locator("[data-live]").waitFor(PATIENT);
    await run("layout.preset", { id: "animation" });
    await run("asset.open", { path: "moves.animation-graph.json" });
    // The Knight has too many clips for a menu, so they are searched.
    await graph.node("walk").locator(".graph-title").click();
    await button("Choose Clip").click();
    await page.getByRole("dialog").getByLabel("Search", { exact: true }).fill("Walking_C");
    await page.keyboard.press("Enter");
    await graph.node("walk").getByText("Walking_C").waitFor();
    await button("Play").first().click();
    await becomes("idle");
    await page.getByRole("application", { name: "Game view" }).focus();
    await page.keyboard.down("w");
    await becomes("walk");
    await page.keyboard.down("Shift");
    await becomes("run");
    await page.keyboard.up("w");
    await becomes("idle");
    expect(await page.getByLabel("Live state").textContent()).toBe("Knight: idle");
    expect(errors).toEqual([]);
  },
);

test("a built game plays a model's clip, breaks an object and sounds an effect", async () => {
  const folder = temporaryProject({
    files: { "arm.glb": armModel() },
    nodes: [
      { ...ARM, components: { Animator: { autoplay: "Bend", loop: false } } },
      { id: "eye", position: [0, 1, 4], components: { Camera: { fov: 60, active: true } } },
      {
        id: "box",
        position: [0.7, 0.7, 0],
        components: {
          Shape: { size: [0.6, 0.6, 0.6], material: { res: "red" } },
          Breakable: { broken: true },
        },
      },
      { id: "horn", components: { AudioSource: { effect: { res: "beep" } } } },
    ],
    resources: [
      { id: "red", type: "Material", color: "#ff0000" },
      { id: "beep", type: "SoundEffect", attack: 0, sustain: 0.5, release: 0.25 },
    ],
  });
  const site = temporaryFolder();
  expect(plinth(["build", folder, "-o", site]).status).toBe(0);
  const { url } = await serveFiles(site);
  const { page, errors } = await openPage("about:blank", { viewport: { width: 400, height: 400 } });
  await page.addInitScript(() => {
    AudioBufferSourceNode.prototype.start = function () {
      window.heardSeconds = this.buffer.duration;
    };
  });
  await page.goto(url);
  const perMetre = 200 / (4 * Math.tan(Math.PI / 6));
  const redAt = async (x, y) =>
    isRed((await viewOf(page).screenPixels({ x: 200 + x * perMetre, y: 200 - (y - 1) * perMetre }))[0]);
  await expect
    .poll(async () => [await redAt(-0.7, 1), await redAt(0, 1.7), await redAt(0.7, 1)], PATIENT)
    .toEqual([true, false, false]);
  expect(await page.evaluate(() => window.heardSeconds)).toBeCloseTo(0.75, 3);
  expect(errors).toEqual([]);
});
