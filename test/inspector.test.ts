import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { panelsOf } from "./support/panels.ts";

const nodes = [
  { id: "a", name: "A", position: [1.23456789, 0, 0], components: { Shape: {} } },
  { id: "b", name: "B", position: [4, 0, 0], components: { Shape: {} } },
  { id: "odd", name: "Odd", components: { Guard: { radius: 5 }, PointLight: { range: "far" } } },
];

async function openInspector() {
  const { page, errors } = await openInBrowser({ nodes });
  const panels = panelsOf(page);
  const enter = async (name, text, key = "Enter") => {
    await panels.field(name).click();
    await page.keyboard.type(text);
    await page.keyboard.press(key);
  };
  return { page, errors, enter, ...panels };
}

test("number fields take arithmetic, scrub, step and edit several nodes", async () => {
  const { page, errors, enter, panel, row, field, run, node, history, pointAt } = await openInspector();
  expect(await panel("Inspector").textContent()).toContain("Nothing is selected");
  await row("A").click();

  await field("Position X").click();
  expect(await field("Position X").inputValue()).toBe("1.23456789");
  await page.keyboard.press("Tab");
  await page.keyboard.type("2*3+1");
  await page.keyboard.press("Tab");
  await page.keyboard.type("5");
  await page.keyboard.press("Escape");
  expect((await node("a")).position).toEqual([1.23456789, 7, 0]);
  expect(await history()).toEqual(["Select A", "Set Position on A"]);

  await enter("Rotation X", "90");
  await enter("Rotation Y", "270");
  await enter("Rotation Z", "179", "ArrowUp");
  await page.keyboard.press("ArrowDown");
  expect((await node("a")).rotation).toEqual([90, 270, 179]);
  expect(await field("Rotation Y").inputValue()).toBe("270");

  await enter("Rotation Y", "-179.5");
  expect(await field("Rotation Y").inputValue()).toBe("-179.5");

  await enter("Size X", "wide");
  expect(await panel("Inspector").getByRole("alert").textContent()).toBe('"wide" is not a number.');
  await page.keyboard.press("Escape");
  await enter("Size X", "-3");
  expect((await node("a")).components.Shape.size).toEqual([0, 1, 1]);

  const scrub = async (finish) => {
    const before = (await node("a")).position[2];
    const { x, y } = await pointAt(field("Position Z"));
    await page.mouse.down();
    await page.mouse.move(x - 50, y, { steps: 3 });
    expect((await node("a")).position[2]).toBeCloseTo(before - 0.5);
    await finish();
    await page.mouse.move(x - 100, y);
    await page.mouse.up();
  };
  const steps = (await history()).length;
  await scrub(() => page.keyboard.press("Escape"));
  await scrub(() => page.keyboard.press("ControlOrMeta+z"));
  await scrub(async () => {
    await page.mouse.down({ button: "right" });
    await page.mouse.up({ button: "right" });
  });
  expect((await node("a")).position[2]).toBe(0);
  await scrub(() => undefined);
  expect((await node("a")).position[2]).toBe(-1);
  expect(await history()).toHaveLength(steps + 1);

  await field("Scale X").click();
  await page.keyboard.type("3");
  await run("selection.set", { ids: ["b"] });
  await page.keyboard.type("2");
  await row("A").click({ modifiers: ["ControlOrMeta"] });
  expect([(await node("a")).scale[0], (await node("b")).scale[0]]).toEqual([3, 2]);

  expect(await field("Position X").getAttribute("placeholder")).toBe("Mixed");
  await enter("Position Y", "+=2");
  expect((await node("a")).position).toEqual([1.23456789, 9, -1]);
  expect((await node("b")).position).toEqual([4, 2, 0]);
  expect(errors).toEqual([]);
});

test("names, enums, materials, colours and components are edited", async () => {
  const { page, errors, enter, panel, row, button, node, history, pointAt } = await openInspector();
  const inspector = panel("Inspector");
  const resources = () => page.evaluate(() => JSON.parse(window.plinth.sceneText()).resources);
  await row("A").click();
  await enter("Name", "Orb");
  await inspector.getByRole("checkbox", { name: "Visible" }).click();
  await button("Type").click();
  await page.getByRole("menuitemcheckbox", { name: "Sphere" }).click();
  expect(await node("a")).toMatchObject({
    name: "Orb",
    hidden: true,
    components: { Shape: { kind: "sphere" } },
  });

  const steps = (await history()).length;
  await button("New Material").click();
  await enter("Color", "c43");
  await inspector.getByLabel("Pick Emissive").fill("#102030");
  await pointAt(inspector.locator(".slider").first(), 0.5);
  await page.mouse.down();
  await pointAt(inspector.locator(".slider").first(), 0.25);
  await page.mouse.up();
  await inspector.getByRole("checkbox", { name: "Grid" }).click();
  const [material] = await resources();
  expect(material).toMatchObject({ color: "#cc4433", emissive: "#102030", roughness: 0.25, grid: true });
  expect(await history()).toHaveLength(steps + 5);

  await row("B").click();
  await button("Material").click();
  await page.getByRole("menuitemcheckbox", { name: `Material ${material.id.slice(0, 4)}` }).click();
  expect((await node("b")).components.Shape.material).toEqual({ res: material.id });
  await button("Clear Material").click();
  expect((await node("b")).components.Shape.material).toBe(null);

  await button("Add Component").click();
  await page.getByRole("option", { name: "Audio Source" }).click();
  await button("Remove Shape").click();
  expect(Object.keys((await node("b")).components)).toEqual(["AudioSource"]);

  await row("Odd").click();
  expect(await inspector.textContent()).toContain('"radius": 5');
  expect(await inspector.textContent()).toContain('Range must be a number from 0 to 4096, not "far"');
  expect(errors).toEqual([]);
});

test("a gizmo drag commits half-typed text, shows live and touches no row, and the camera touches nothing", async () => {
  const { page, errors, row, field, node, history } = await openInspector();
  const watch = (selector) =>
    page.evaluate((wanted) => {
      window.changes = 0;
      const observer = new MutationObserver((records) => {
        window.changes += records.length;
      });
      const all = { subtree: true, childList: true, attributes: true, characterData: true };
      for (const element of document.querySelectorAll(wanted)) observer.observe(element, all);
    }, selector);
  await row("B").click();
  await field("Name").fill("Bee");
  const grip = await page.evaluate(() => window.plinth.view.handles().find(({ id }) => id === "move.x"));
  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  await watch("[data-panel=hierarchy]");
  await page.mouse.move(grip.x + 40, grip.y, { steps: 3 });
  const [x] = (await node("b")).position;
  expect(x).not.toBe(4);
  expect(Number(await field("Position X").inputValue())).toBeCloseTo(x, 2);
  await page.mouse.up();
  expect(await history()).toEqual(["Select B", "Set Name on B", "Move Bee"]);
  expect(await page.evaluate(() => window.changes)).toBe(0);

  await watch(".bar, .status-bar, .panel:not([data-panel=scene])");
  await page.evaluate(() => {
    window.plinth.view.lookAt([9, 9, 9], [0, 0, 0]);
    return window.plinth.idle();
  });
  expect(await page.evaluate(() => window.changes)).toBe(0);
  expect(errors).toEqual([]);
});

test("Add Component opens focused, searches, and switches the type of every selected node", async () => {
  const { page, errors, panel, row, button, node, history } = await openInspector();
  const types = async (id) => Object.keys((await node(id)).components);
  await row("A").click();
  await row("B").click({ modifiers: ["ControlOrMeta"] });
  await button("Add Component").click();
  await page.keyboard.type("zzz");
  await page.getByText("Nothing matches.").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await page.keyboard.type("light");
  expect(await page.getByRole("dialog").getByRole("option").allTextContents()).toEqual(
    ["Directional Light", "Point Light", "Spot Light"].map((title) => `${title}Replaces Shape`),
  );
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await panel("Point Light").waitFor();
  expect([await types("a"), await types("b")]).toEqual([["PointLight"], ["PointLight"]]);
  expect((await history()).slice(2)).toEqual(["Switch 2 nodes to Point Light"]);
  expect(await panel("Shape").count()).toBe(0);
  expect(errors).toEqual([]);
});

test("a section's menu copies, pastes, resets and removes", async () => {
  const { page, errors, enter, panel, row, button, node, run } = await openInspector();
  const choose = async (section, action) => {
    await button(`${section} menu`).click();
    await page.getByRole("menuitem", { name: action }).click();
    await page.getByRole("menu").waitFor({ state: "detached" });
  };
  await row("A").click();
  await enter("Size Y", "3");
  await choose("Shape", "Copy");
  await row("B").click();
  await choose("Shape", "Paste");
  expect((await node("b")).components.Shape.size).toEqual([1, 3, 1]);
  await choose("Shape", "Reset");
  await choose("Transform", "Reset");
  expect(await node("b")).toMatchObject({ position: [0, 0, 0], components: { Shape: { size: [1, 1, 1] } } });
  await choose("Shape", "Remove");
  expect((await node("b")).components).toEqual({});
  await button("Paste Component").click();
  expect((await node("b")).components.Shape.size).toEqual([1, 3, 1]);

  await run("component.add", { ids: ["a"], type: "AudioSource" });
  await row("A").click({ modifiers: ["ControlOrMeta"] });
  expect(await panel("Inspector").textContent()).toContain("Audio Sourceon 1 of 2");
  await button("Add Audio Source to all").click();
  expect(Object.keys((await node("b")).components)).toEqual(["Shape", "AudioSource"]);
  expect(errors).toEqual([]);
});
